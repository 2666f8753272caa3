import {signal} from '@preact/signals';
import type {JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';
import {toggleBreakpoint} from './Breakpoints';
import {centre, drawing, fit, goTo, goToActive, isInView, isState, pan, pane, tidy, view, visible, working, zoom} from './camera';
import {choice, choose, isEditor, showsSource, tab} from './choice';
import {addState, connect, rename, tryEdit} from './edits';
import {Field} from './Field';
import {folded, toggleAll, toggleFold} from './folding';
import {holds, ownName, parentOf} from './names';
import {follow} from './pointer';
import type {Point} from './protocol';
import {findStates} from './search';
import {known} from './server';
import {Shapes} from './Shapes';
import {active, frame} from './time';
import {complain} from './toast';

const DRAG_PIXELS = 5;

/** A drag that will make an arrow or move a state, in the pane's own pixels. */
const drag = signal<{from: Point; to: Point; words: string}>();

const dataOf = (element: EventTarget | null, key: string): string | undefined =>
  (element instanceof Element ? element.closest(`[data-${key}]`)?.getAttribute(`data-${key}`) : undefined) ?? undefined;

async function search(typed: string): Promise<void> {
  const found = await findStates(typed);
  const path = (found.find(item => item.text === typed) ?? found[0])?.text;
  if (path === undefined) throw new Error('No state has that name.');
  choose(path);
}

function click(target: EventTarget | null): void {
  const transition = dataOf(target, 'transition');
  const state = dataOf(target, 'state') ?? '';
  const does = dataOf(target, 'does');
  if (does === 'fold') toggleFold(state);
  else if (does === 'break' || (!isEditor.value && state && !transition)) toggleBreakpoint(state);
  else if (isEditor.value) {
    const owner = known.written.value?.places.find(place => place.transition === transition)?.state;
    choose(owner ?? state, owner === undefined ? null : transition);
    tab.value = 'edit';
  }
}

/** A drag from a state's handle draws an arrow, one from its name moves it into another, and any other pans. */
function press(down: PointerEvent, svg: Element): void {
  const {left, top} = svg.getBoundingClientRect();
  const at = (event: PointerEvent): Point => ({x: event.clientX - left, y: event.clientY - top});
  const state = dataOf(down.target, 'state') ?? '';
  const grip = down.target instanceof Element && down.target.closest('.state:not(.group), .heading') && !dataOf(down.target, 'transition');
  const gesture = dataOf(down.target, 'does') === 'connect' ? 'connect' : isEditor.value && state && grip && down.button === 0 ? 'nest' : 'pan';
  const under = (event: PointerEvent): string | undefined => {
    const other = dataOf(document.elementFromPoint(event.clientX, event.clientY), 'state');
    return other !== undefined && (gesture === 'connect' ? other !== '' : !holds(state, other) && other !== parentOf(state)) ? other : undefined;
  };
  let previous: PointerEvent | undefined;
  follow(event => {
    if (!previous && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PIXELS) return;
    const other = under(event);
    const words = other === undefined ? '' : gesture === 'connect' ? `→ ${ownName(other)}` : `Move into ${ownName(other) || 'the top'}`;
    if (gesture === 'pan') pan(event.clientX - (previous ?? down).clientX, event.clientY - (previous ?? down).clientY);
    else drag.value = {from: at(down), to: at(event), words};
    previous = event;
  }, event => {
    drag.value = undefined;
    const other = under(event);
    if (event.type === 'pointercancel') return;
    if (!previous) click(down.target);
    else if (other !== undefined && gesture === 'connect') connect(state, other).catch(complain);
    else if (other !== undefined && gesture === 'nest') tryEdit('nest', {state, to: other});
  });
}

function doubleClick({target}: MouseEvent): void {
  const state = dataOf(target, 'state') ?? '';
  if (!isEditor.value || dataOf(target, 'transition') || dataOf(target, 'does')) return;
  if (state && target instanceof Element && target.closest('.state:not(.group), .heading')) rename(state);
  else addState(state);
}

export function Diagram(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => entry && (pane.value = {width: entry.contentRect.width, height: entry.contentRect.height}));
    if (host.current) sizes.observe(host.current);
    return () => sizes.disconnect();
  }, []);
  return (
    <div id="stage">
      <div class="toolbar">
        {isEditor.value && <button id="show-source" title={`${showsSource.value ? 'Hide' : 'Show'} the text (S)`} onClick={() => (showsSource.value = !showsSource.value)}>{showsSource.value ? '‹' : '› Text'}</button>}
        {isEditor.value && <button id="add-state" class="primary" title="N" onClick={() => addState(parentOf(choice.value.state))}>+ State</button>}
        <span id="find"><Field label="Find a state" placeholder="Find  /" value="" leaves waitsForEnter commit={search} suggest={findStates} /></span>
        <button id="fit" title="F" onClick={fit}>Fit</button>
        {known.definition.value?.states.some(state => !state.isLeaf) && <button id="unfold" title="U" onClick={toggleAll}>{folded.value.length ? 'Unfold' : 'Fold'}</button>}
        {isEditor.value && <button id="tidy" title="Lay it out afresh" onClick={tidy}>Tidy</button>}
      </div>
      <ActiveStates />
      <div id="diagram" ref={host} class={known.written.value?.isSound === false ? 'stale' : ''}>
        <svg tabIndex={0} role="application" aria-label="The diagram. Up and Down choose a state." onPointerDown={event => press(event, event.currentTarget)} onDblClick={doubleClick}
          onWheel={event => {
            event.preventDefault();
            const {left, top} = event.currentTarget.getBoundingClientRect();
            zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), {x: event.clientX - left, y: event.clientY - top});
          }}>
          <Camera>{drawing.value && <Shapes drawing={drawing.value} />}</Camera>
          <Drag />
        </svg>
        <Overview />
        <Notes />
      </div>
    </div>
  );
}

const Camera = ({children}: {children?: JSX.Element}): JSX.Element =>
  <g transform={`translate(${view.value.x} ${view.value.y}) scale(${view.value.scale})`}>{children}</g>;

function Drag(): JSX.Element | null {
  if (!drag.value) return null;
  const {from, to, words} = drag.value;
  return <g class="drag"><path d={`M${from.x} ${from.y}L${to.x} ${to.y}`} /><text x={to.x + 12} y={to.y - 10}>{words}</text></g>;
}

function Notes(): JSX.Element {

  const words = working.value === true ? 'Laying it out…' : working.value || drawing.value?.note;
  return <p class={working.value === true && drawing.value ? 'working late' : 'working'} role="status">{words}</p>;
}

/** Names each layer's active state, since the pane may not hold them all. */
function ActiveStates(): JSX.Element {
  const lanes = frame.peek()?.lanes ?? [];
  return (
    <div id="active">
      <button class="link" title="A" onClick={goToActive}>Active</button>
      {active.value.map((path, i) => (
        <button key={lanes[i]?.[0]} class="chip" title={path} onClick={() => goTo(path)}>
          {lanes[i]?.[0] && <span class="dim">{ownName(lanes[i][0])} </span>}{path.slice(lanes[i]?.[0] ? lanes[i][0].length + 1 : 0).split('.').slice(-2).join('.')}
        </button>
      ))}
    </div>
  );
}

/** The whole machine in small, while the pane shows only a part. */
function Overview(): JSX.Element | null {
  const boxes = drawing.value?.boxes.filter(isState) ?? [];
  const all = boxes[0]?.at;
  if (!all || isInView(all)) return null;
  const scale = Math.min(130 / all.width, 110 / all.height);
  const look = (event: PointerEvent): void => {
    const {left, top} = (event.currentTarget as Element).getBoundingClientRect();
    if (!event.buttons) return;
    pan(0, 0);
    centre({x: (event.clientX - left) / scale, y: (event.clientY - top) / scale});
  };
  return (
    <svg id="overview" width={all.width * scale} height={all.height * scale} viewBox={`0 0 ${all.width} ${all.height}`} aria-label="Overview" onPointerDown={look} onPointerMove={look}>
      {boxes.slice(1).map(({id, at, state, style}) => <rect key={id} {...at} rx="8" class={style.includes('group') ? 'group' : active.value.some(inner => holds(state, inner)) ? 'here' : ''} />)}
      <rect class="window" {...visible.value} />
    </svg>
  );
}
