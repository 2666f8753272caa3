// The drawing, and the part of it that the pane shows.
import {batch, computed, effect, signal, untracked} from '@preact/signals';
import {choice} from './choice';
import {folded, unhide} from './folding';
import {holds} from './names';
import type {Drawing, Point, Rect, Shape} from './protocol';
import {known, machine, newestOnly, request} from './server';
import {active} from './time';
import {messageOf} from './toast';

const MARGIN = 16;
const MIN_READABLE = 0.85;

export const drawing = signal<Drawing>();

/** Whether a layout is being waited for, or why none came. */
export const working = signal<boolean | string>(false);

export const pane = signal({width: 0, height: 0});
export const view = signal({x: 0, y: 0, scale: 1});

/** Whether the user has moved away from the active states. */
let roaming = false;
let drawnFor = '';

/** The pane's width over its height when the drawing's direction was chosen. */
let drawnAspect = 1;

export const isState = (box: Shape): boolean => box.style.startsWith('state');

/** Returns a state's box, or that of the folded state that hides it. */
export const boxOf = (path: string): Shape | undefined => drawing.value?.boxes.findLast(box => isState(box) && holds(box.state, path));

export const visible = computed<Rect>(() => {
  const {x, y, scale} = view.value;
  return {x: -x / scale, y: -y / scale, width: pane.value.width / scale, height: pane.value.height / scale};
});

export function isInView({x, y, width, height}: Rect): boolean {
  const area = visible.value;
  return x >= area.x - 1 && y >= area.y - 1 && x + width <= area.x + area.width + 1 && y + height <= area.y + area.height + 1;
}

/** Puts a point in the middle, but leaves no empty side while there is more to see on the other. */
export function centre({x, y}: Point, scale = view.value.scale): void {
  const all = drawing.value?.boxes[0]?.at;
  const offset = (at: number, size: number, room: number): number =>
    size * scale + 2 * MARGIN <= room ? (room - size * scale) / 2 : Math.min(MARGIN, Math.max(room - MARGIN - size * scale, room / 2 - at * scale));
  if (all) view.value = {x: offset(x, all.width, pane.value.width), y: offset(y, all.height, pane.value.height), scale};
}

const middle = ({x, y, width, height}: Rect): Point => ({x: x + width / 2, y: y + height / 2});

function around(rects: Rect[]): Rect {
  const x = Math.min(...rects.map(each => each.x));
  const y = Math.min(...rects.map(each => each.y));
  return {x, y, width: Math.max(...rects.map(each => each.x + each.width)) - x, height: Math.max(...rects.map(each => each.y + each.height)) - y};
}

function fittingScale(): number {
  const all = drawing.value?.boxes[0]?.at;
  return all ? Math.max(0.05, Math.min(1.2, (pane.value.width - 2 * MARGIN) / all.width, (pane.value.height - 2 * MARGIN) / all.height)) : 1;
}

export function fit(): void {
  centre({x: 0, y: 0}, fittingScale());
}

export function zoom(factor: number, about: Point = {x: pane.value.width / 2, y: pane.value.height / 2}): void {
  const {x, y, scale} = view.value;
  const next = Math.max(0.05, Math.min(4, scale * factor));
  view.value = {x: about.x - ((about.x - x) * next) / scale, y: about.y - ((about.y - y) * next) / scale, scale: next};
}

export function pan(dx: number, dy: number): void {
  roaming = true;
  view.value = {...view.value, x: view.value.x + dx, y: view.value.y + dy};
}

/** Brings states into view: all of them if they fit, and otherwise the first. Of a large one, its title. */
function keepInView(paths: string[]): void {
  const {width, height} = visible.value;
  const rects = paths.flatMap(path => boxOf(path)?.at ?? []).map(at => (at.width > width || at.height > height ? {...at, width: 150, height: 40} : at));
  const all = rects.length ? around(rects) : undefined;
  const wanted = all && all.width < width && all.height < height ? all : (rects.find(isInView) ?? rects[0]);
  if (wanted && !isInView(wanted)) centre(middle(wanted));
}

export function goTo(path: string): void {
  roaming = true;
  unhide([path]);
  keepInView([path]);
}

export function goToActive(): void {
  roaming = false;
  unhide(active.value);
  keepInView(active.value);
}

/** Moves the view with the boxes, so that most of them stay where they are on the screen. */
function steady(old: Drawing, next: Drawing): void {
  const before = new Map(old.boxes.map(box => [box.id, box.at]));
  const moves = next.boxes.slice(1).filter(isState).flatMap(({id, at}) => {
    const was = before.get(id);
    return was ? [{x: at.x - was.x, y: at.y - was.y}] : [];
  });
  const median = (side: 'x' | 'y'): number => moves.map(move => move[side]).sort((a, b) => a - b)[moves.length >> 1] ?? 0;
  const {x, y, scale} = view.value;
  view.value = {x: x - median('x') * scale, y: y - median('y') * scale, scale};
}

const draw = newestOnly(async (keep: boolean) => {
  const name = machine.peek();
  const {width, height} = pane.peek();
  working.value = true;
  const next = await request('diagram', {}, {folded: folded.peek(), aspect: width / height, keep}).then(async response => (await response.json()) as Drawing, messageOf);
  if (name !== machine.peek()) return;
  batch(() => {
    working.value = typeof next === 'string' && next;
    if (typeof next === 'string') return;
    const old = drawing.value;
    const showedAll = old?.boxes[0] !== undefined && isInView(old.boxes[0].at);
    drawing.value = next;
    if (old && keep && drawnFor === name) steady(old, next);
    const all = next.boxes[0]?.at;
    if (!old || !keep || drawnFor !== name || (showedAll && all && !isInView(all))) {
      roaming &&= drawnFor === name;
      const scale = old && keep && drawnFor === name ? Math.min(view.value.scale, Math.max(MIN_READABLE, fittingScale())) : Math.max(MIN_READABLE, fittingScale());
      centre(middle(boxOf(active.value[0] ?? '')?.at ?? visible.value), scale);
    }
    if (!keep || drawnFor !== name) drawnAspect = width / height;
    drawnFor = name;
    keepInView(choice.value.state && roaming ? [choice.value.state] : roaming ? [] : active.value);
  });
});

/** Lays the machine out afresh, with no regard for where its states were. */
export const tidy = (): void => draw(false);

const revision = computed(() => (known.session.value?.machine === machine.value ? known.definition.value?.revision : undefined));
const hasPane = computed(() => pane.value.width > 0);

effect(() => {
  void [folded.value, machine.value];
  if (revision.value === undefined) drawing.value = undefined;
  else if (hasPane.value) untracked(() => draw(true));
});

effect(() => {
  const change = pane.value.width / pane.value.height / drawnAspect;
  if (drawing.peek() && Number.isFinite(change) && change > 0 && Math.max(change, 1 / change) > 2.5) untracked(tidy);
});

effect(() => {
  void [active.value, pane.value];
  untracked(() => roaming || keepInView(active.value));
});

effect(() => {
  const {state, transition} = choice.value;
  untracked(() => {
    const label = drawing.value?.arrows.find(({transitions, rows}) => rows.length && transitions.includes(transition ?? ''))?.label;
    if (label) {
      roaming = true;
      if (!isInView(label)) centre(middle(label));
    } else if (state) goTo(state);
    else roaming = false;
  });
});
