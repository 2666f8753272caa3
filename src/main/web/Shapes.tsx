// The boxes and arrows of a drawing.
import {computed} from '@preact/signals';
import type {JSX} from 'preact';
import {isState} from './camera';
import {choice, isEditor} from './choice';
import {holds} from './names';
import type {Drawing, Link, Point, Row, Shape} from './protocol';
import {known} from './server';
import {active, frame} from './time';

const LINE = 16;
const PAD = 14;

const takenKey = computed(() => JSON.stringify(frame.value?.moves.map(([transition]) => transition) ?? []));
const taken = computed(() => JSON.parse(takenKey.value) as string[]);

const flags = (all: Record<string, unknown>): string => Object.keys(all).filter(name => all[name]).join(' ');

export function Shapes({drawing}: {drawing: Drawing}): JSX.Element {
  return <>
    {drawing.boxes.map(box => <Box key={box.id} box={box} />)}
    {drawing.arrows.map(arrow => <Arrow key={arrow.id} arrow={arrow} />)}
    {drawing.arrows.filter(arrow => arrow.rows.length).map(({id, label, rows}) => (
      <g key={id} class="label" transform={`translate(${label.x} ${label.y})`}>
        <rect class="plate" width={label.width} height={label.height} rx="5" />
        <Rows rows={rows} left={0} top={0} width={label.width} />
      </g>
    ))}
  </>;
}

function Box({box}: {box: Shape}): JSX.Element {
  const {at: {x, y, width, height}, style, state, title, marks} = box;
  const is = (kind: string): boolean => style.split(' ').includes(kind);
  const isReal = isState(box) && state !== '';
  const classes = flags({
    [style]: true,
    active: isReal && active.value.some(inner => holds(state, inner)),
    chosen: isReal && choice.value.state === state && !choice.value.transition,
    stops: isReal && known.breakpoints.value?.states.includes(state),
  });
  return (
    <g class={classes} data-state={state} style={{transform: `translate(${x}px, ${y}px)`}}>
      {isReal && <title>{state}</title>}
      <rect class="shape" width={width} height={height} rx={isState(box) || is('rules') ? 8 : height / 2} />
      {is('final') && <rect class="ring" x="3" y="3" width={width - 6} height={height - 6} rx="5" />}
      {is('group')
        ? <text class="heading" x={PAD} y="23"><tspan class="name">{title}</tspan><tspan class="marks" dx="8">{marks}</tspan></text>
        : <>
          <text class={isState(box) ? 'name' : 'title'} x={width / 2} y={isState(box) ? 23 : 17.5} text-anchor="middle">{title}</text>
          {marks && <text class="marks" x={width / 2} y="37" text-anchor="middle">{marks}</text>}
        </>}
      {box.rows.length > 0 && <><path class="rule" d={`M0 ${box.rule}H${width}`} /><Rows rows={box.rows} left={PAD} top={box.rule + 3} width={width - 2 * PAD} /></>}
      {isReal && <circle class="stop" data-does="break" cx="0" cy="0" r="6"><title>Pause when it is entered</title></circle>}
      {isReal && (is('group') || is('folded')) && (
        <g class="toggle" data-does="fold" transform={`translate(${width} 0)`}>
          <title>{is('folded') ? 'Unfold' : 'Fold'}</title>
          <circle r="8" /><path d={is('folded') ? 'M-4 0h8M0 -4v8' : 'M-4 0h8'} />
        </g>
      )}
      {isReal && isEditor.value && (
        <g class="handle" data-does="connect" transform={`translate(${width} ${is('group') ? 24 : height - 8})`}>
          <title>Drag to another state for an arrow</title>
          <circle r="8" /><path d="M-4 0h7M0 -3l3 3-3 3" />
        </g>
      )}
    </g>
  );
}

function Rows({rows, left, top, width}: {rows: Row[]; left: number; top: number; width: number}): JSX.Element {
  let y = top + 3;
  return <>{rows.map(({transition, priority, indent, lines}, i) => {
    const at = y;
    y += LINE * lines.length;
    const classes = flags({transition, taken: transition && taken.value.includes(transition), chosen: transition && transition === choice.value.transition});
    return (
      <g key={i} class={classes} data-transition={transition ?? undefined} transform={`translate(${left + 3} ${at})`}>
        <rect class="back" x="-2" y="-1" width={width - 2} height={LINE * lines.length + 2} rx="4" />
        {priority > 0 && <><rect class="number" y="1" width={indent - 4} height="14" rx="7" /><text class="priority" x={indent / 2 - 2} y="11.6" text-anchor="middle">{priority}</text></>}
        {lines.map((line, n) => <text key={n} class="words" x={indent} y={12.3 + LINE * n}>{line}{' '}</text>)}
      </g>
    );
  })}</>;
}

/** Returns the point so far from one towards another, but never past half way. */
function toward(from: Point, to: Point, far: number): string {
  const share = Math.min(0.5, far / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
}

function Arrow({arrow: {points, transitions, isChoice}}: {arrow: Link}): JSX.Element | null {
  const tip = points.at(-1);
  const before = points.at(-2);
  if (!tip || !before) return null;
  const path = points.map((point, i) => {
    const [previous, next] = [points[i - 1], points[i + 1]];
    if (!previous) return `M${point.x} ${point.y}`;
    return next ? `L${toward(point, previous, 8)}Q${point.x} ${point.y} ${toward(point, next, 8)}` : `L${toward(point, previous, 4)}`;
  }).join('');
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const classes = flags({arrow: true, choice: isChoice, taken: transitions.some(id => taken.value.includes(id)), chosen: transitions.includes(choice.value.transition ?? '')});
  return (
    <g class={classes} data-transition={transitions[0]}>
      <path class="reach" d={path} /><path class="line" d={path} />
      <path class="head" d="M0 0l-8 3.6v-7.2z" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
    </g>
  );
}
