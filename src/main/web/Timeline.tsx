import {signal} from '@preact/signals';
import type {JSX} from 'preact';
import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {allLanes, ROW, type Window} from './lanes';
import {count, Name} from './names';
import {follow} from './pointer';
import type {Marker} from './protocol';
import {command, known} from './server';
import {chosen, go, last, ticks} from './time';

const NAMES = 140;
const MAX_MARKS = 6;

/** Pixels for a tick, once the user has zoomed. Until then a short play fills the room. */
const zoomed = signal<number>();
const showsIdle = signal(false);
const dragged = signal<{id: number; tick: number}>();

export function Timeline(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const start = useRef(0);
  const [room, setRoom] = useState(600);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => entry && setRoom(Math.max(100, entry.contentRect.width - NAMES)));
    if (host.current) sizes.observe(host.current);
    return () => sizes.disconnect();
  }, []);

  const {first, frames} = ticks.value;
  const width = zoomed.value ?? Math.max(6, Math.min(64, room / (frames.length + 1)));
  const span = Math.max(2, Math.floor(room / width + 0.001));
  const margin = Math.floor(span / 10);
  start.current = Math.max(first, Math.min(Math.max(start.current, chosen.value + margin + 2 - span), chosen.value - margin, last.value + 2 - span));
  const from = start.current;
  const window: Window = {from, frames: frames.slice(from - first, from - first + span), width, x: index => (index - from) * width};
  const {busy, idle} = allLanes();
  const lanes = showsIdle.value ? [...busy, ...idle] : busy;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find(step => step * width >= 12 + 7 * String(window.frames.at(-1)?.tick).length) ?? 5000;

  const indexAt = (event: PointerEvent): number => from + Math.floor((event.clientX - (host.current?.getBoundingClientRect().left ?? 0) - NAMES) / width);
  const scrub = (down: PointerEvent): void => {
    go(indexAt(down));
    follow(event => go(indexAt(event)));
  };
  const onWheel = (event: WheelEvent, zooms: boolean): void => {
    if (!zooms && !event.ctrlKey && (host.current?.scrollHeight ?? 0) > (host.current?.clientHeight ?? 0)) return;
    event.preventDefault();
    event.stopPropagation();
    zoomed.value = Math.max(0.5, Math.min(64, width * (event.deltaY < 0 ? 1.25 : 0.8)));
  };
  const cursor = <rect class="cursor" x={window.x(chosen.value)} width={Math.max(2, width)} height="100%" />;

  return (
    <section id="timeline">
      <div id="lanes" ref={host}>
        <div class="ruler">
          <h2>Timeline</h2>
          <svg width={room} height={ROW} onPointerDown={scrub} onWheel={event => onWheel(event, true)} onDblClick={() => (zoomed.value = undefined)}>
            {cursor}
            {window.frames.map(({tick, mark, hit}, i) => <>
              {tick % every === 0 && <text x={window.x(from + i + 0.5)} y="14" text-anchor="middle">{tick}</text>}
              {(mark || hit) && <path class={hit ? 'hit' : 'marked'} d={`M${window.x(from + i)} 0v${ROW}`}><title>{mark || hit}</title></path>}
            </>)}
          </svg>
        </div>
        <div class="body">
          <ul>{lanes.map(({name, kind}) => <li key={kind + name} class={kind}><Name text={name} /></li>)}</ul>
          <svg width={room} height={ROW * lanes.length} onPointerDown={scrub} onWheel={event => onWheel(event, false)}>
            {cursor}
            {lanes.map(({name, kind, draw, markers = []}, row) => (
              <g key={kind + name} data-lane={name} transform={`translate(0 ${row * ROW})`}>
                {draw(window)}
                {markers.filter(({tick}) => tick >= from && tick <= from + span).map(marker => <Input key={marker.id} marker={marker} window={window} indexAt={indexAt} />)}
              </g>
            ))}
          </svg>
        </div>
        {idle.length > 0 && <button class="link" onClick={() => (showsIdle.value = !showsIdle.value)}>{showsIdle.value ? 'Hide' : 'Show'} {count(idle.length, 'idle lane')}</button>}
      </div>
      {frames.length + 1 > span && <input type="range" aria-label="The chosen tick" min={first} max={last.value} value={chosen.value} onInput={event => go(Number(event.currentTarget.value))} />}
      <Marks />
    </section>
  );
}

/** An input that the user gave, which can be dragged, moved with Left and Right, or deleted. */
function Input({marker: {id, tick, words}, window, indexAt}: {marker: Marker; window: Window; indexAt: (event: PointerEvent) => number}): JSX.Element {
  const at = dragged.value?.id === id ? dragged.value.tick : tick;
  const within = (index: number): number => Math.max(0, Math.min(index, last.value + 1));
  const onPointerDown = (down: PointerEvent): void => {
    down.stopPropagation();
    follow(event => (dragged.value = {id, tick: within(indexAt(event))}), event => {
      dragged.value = undefined;
      if (within(indexAt(event)) === tick) go(tick);
      else command('move', {input: id, tick: within(indexAt(event))});
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = {ArrowLeft: within(tick - 1), ArrowRight: within(tick + 1), Delete: -1, Backspace: -1}[event.key];
    if (next === undefined) return;
    event.stopPropagation();
    command('move', {input: id, tick: next});
  };
  return (
    <path class="input" d="M0 -7l7 7-7 7-7-7z" transform={`translate(${window.x(at + 0.5)} ${ROW / 2})`} tabindex={0} role="button"
      aria-label={`${words}, in tick ${tick}. Left and Right move it.`} onPointerDown={onPointerDown} onKeyDown={onKeyDown}>
      <title>{words}. Drag it to another tick, or press Delete.</title>
    </path>
  );
}

/** Where a change first tells, and the reloads, rewinds and resets that are nearest to the chosen tick. */
function Marks(): JSX.Element {
  const {first, frames} = ticks.value;
  const marks = frames.flatMap(({tick, mark}, i) => (mark ? [{index: first + i, words: `Tick ${tick}: ${mark}`}] : []));
  const from = Math.max(0, Math.min(marks.filter(({index}) => index < chosen.value).length - MAX_MARKS / 2, marks.length - MAX_MARKS));
  const differs = known.inputs.value?.differences[0]?.from;
  return (
    <div id="marks">
      {differs !== undefined && <button class="chip differs" onClick={() => go(differs)}>It now plays differently from tick {frames[differs - first]?.tick ?? differs}</button>}
      {marks.slice(from, from + MAX_MARKS).map(({index, words}) => <button key={index} class="chip" onClick={() => go(index)}>{words}</button>)}
    </div>
  );
}
