// What each lane of the timeline draws.
import type {JSX} from 'preact';
import {holds, ownName} from './names';
import type {TickSummary, Marker} from './protocol';
import {known} from './server';
import {ticks} from './time';

export const ROW = 20;

/** The ticks that are in view, and where they go. */
export interface Window { from: number; frames: TickSummary[]; width: number; x: (index: number) => number }

export interface Lane { name: string; kind: string; draw: (window: Window) => JSX.Element[]; markers?: Marker[] }

interface Run { from: number; to: number; value: string }

/** Joins the ticks in a row that have one value. */
function runs({from, frames}: Window, valueOf: (frame: TickSummary) => string | undefined, splits?: (frame: TickSummary, value: string) => boolean): Run[] {
  const found: Run[] = [];
  frames.forEach((frame, i) => {
    const value = valueOf(frame);
    const open = found.at(-1);
    if (value && open?.value === value && open.to === from + i - 1 && !splits?.(frame, value)) open.to++;
    else if (value) found.push({from: from + i, to: from + i, value});
  });
  return found;
}

function bar(window: Window, {from, to}: Run, kind: string, text = '', title = text): JSX.Element {
  const left = Math.max(0, window.x(from));
  const width = Math.max(1, window.x(to + 1) - left - (window.width > 4 ? 1 : 0));
  const room = Math.floor((width - 4) / 6.6);
  const shown = text.length <= room ? text : room > 3 ? `…${text.slice(1 - room)}` : '';
  return (
    <g key={`${kind} ${from}`} class={kind}>
      {title && <title>{title}</title>}
      <rect x={left} y="2" width={width} height={ROW - 4} rx="3" />
      {shown && <text x={from === to ? left + width / 2 : left + 4} y="14" text-anchor={from === to ? 'middle' : 'start'}>{shown}</text>}
    </g>
  );
}

const lookUp = (pairs: [string, string][], name: string): string | undefined => pairs.find(([key]) => key === name)?.[1];

function stateLane(path: string): Lane {
  const draw = (window: Window): JSX.Element[] => [
    ...runs(window, frame => lookUp(frame.lanes, path), (frame, state) => frame.entered.includes(state)).map(run => {
      const names = run.value.slice(path ? path.length + 1 : 0).split('.');
      const fits = (window.x(run.to + 1) - window.x(run.from)) / 6.6 > names.slice(-2).join('.').length + 1;
      return bar(window, run, 'in-state', names.slice(fits ? -2 : -1).join('.'), run.value);
    }),
    ...runs(window, frame => frame.paused.find(outer => holds(outer, lookUp(frame.lanes, path) ?? '\0')) === undefined ? undefined : 'paused').map(run => bar(window, run, 'frozen', '', 'Paused')),
  ];
  return {name: ownName(path) || 'state', kind: 'layer', draw};
}

function timerLane(name: string): Lane {
  const shownOf = (frame: TickSummary): string | undefined => lookUp(frame.timers, name);
  const draw = (window: Window): JSX.Element[] => [
    ...runs(window, frame => (shownOf(frame) ? undefined : lookUp(frame.steps, name))).map(run => bar(window, run, 'step', run.value, `Step ${run.value} of the sequence`)),
    ...runs(window, frame => (window.width >= 14 || shownOf(frame) === 'consumed' ? shownOf(frame) : shownOf(frame) && 'running')).map(run =>
      run.value === 'consumed' ? bar(window, run, 'consumed', '×', 'Consumed') : bar(window, run, 'running', {running: '', forever: '∞'}[run.value] ?? run.value)),
  ];
  return {name, kind: 'timer', draw};
}

function triggerLane(name: string, markers: Marker[]): Lane {
  const draw = (window: Window): JSX.Element[] => runs(window, frame => (frame.triggers.includes(name) ? name : undefined)).map(run => bar(window, run, 'sent', '', name));
  return {name, kind: 'trigger', draw, markers};
}

/** An answer holds from one input to the next. */
function answerLane(name: string, markers: Marker[]): Lane {
  const draw = (window: Window): JSX.Element[] => markers.flatMap(({tick, words}, i) => {
    const run = {from: Math.max(tick, window.from), to: Math.min((markers[i + 1]?.tick ?? Infinity) - 1, window.from + window.frames.length - 1), value: words};
    return run.to < run.from || words.startsWith('not ') ? [] : [bar(window, run, 'answer', words === name ? '' : `\u00a0\u00a0\u00a0${words.replace(/^.*? = /, '')}`, words)];
  });
  return {name, kind: 'input', draw, markers};
}

/** Returns the lanes that have anything in them, and the rest. */
export function allLanes(): {busy: Lane[]; idle: Lane[]} {
  const {lanes = [], timers = [], triggers = []} = known.definition.value ?? {};
  const {given = [], differences = []} = known.inputs.value ?? {};
  const markersOf = (lane: string): Marker[] => given.filter(marker => marker.lane === lane);
  const before: Lane = {
    name: 'was', kind: 'before',
    draw: window => differences.filter(({from, to}) => to >= window.from && from < window.from + window.frames.length).map(each => bar(window, {...each, value: ''}, 'differs', each.was.split(',')[0], `Before the change: ${each.was}`)),
  };
  const others = [...triggers.map(name => triggerLane(name, markersOf(name))), ...timers.map(timerLane)];
  const isBusy = (lane: Lane): boolean => ticks.value.busy.has(lane.name) || Boolean(lane.markers?.length);
  const answers = [...new Set(given.map(marker => marker.lane))].filter(lane => !triggers.includes(lane)).map(lane => answerLane(lane, markersOf(lane)));
  return {busy: [...lanes.map(stateLane), ...(differences.length ? [before] : []), ...answers, ...others.filter(isBusy)], idle: others.filter(lane => !isBusy(lane))};
}
