// The kept ticks, the one that is chosen, and playing.
import {computed, effect, signal} from '@preact/signals';
import type {TickSummary, TickView} from './protocol';
import {attempt, command, known, machine, newestOnly, onNews, request} from './server';
import {messageOf} from './toast';

/** The ticks by index, and the timers and triggers that have done anything in them. */
export const ticks = signal({first: 0, frames: [] as TickSummary[], busy: new Set<string>(), revision: 0});

/** The index that was chosen, or null to follow the latest. */
export const cursor = signal<number | null>(null);

export const last = computed(() => ticks.value.first + ticks.value.frames.length - 1);
export const chosen = computed(() => Math.min(cursor.value ?? last.value, last.value));
export const isPast = computed(() => chosen.value < last.value);
export const frame = computed<TickSummary | undefined>(() => ticks.value.frames[chosen.value - ticks.value.first]);
export const mode = computed(() => known.session.value?.mode ?? 'none');

/** The innermost active state of each layer, joined so that only a change of them is news. */
const activeKey = computed(() => JSON.stringify(frame.value?.lanes.map(([, state]) => state) ?? []));
export const active = computed(() => JSON.parse(activeKey.value) as string[]);

/** Whether the page is playing kept ticks. */
export const replaying = signal(false);
export const isPlaying = computed(() => {
  const session = known.session.value;
  const runs = session?.canPause ? !session.paused : mode.value === 'game' && cursor.value === null;
  return replaying.value || runs;
});

/** When a tick last came, by the page's clock. */
export const heard = signal(0);

export const detail = signal<{index: number; view?: TickView; error?: string}>();

let shownMachine = '';
let stops: number | undefined;

onNews(({fresh, history, stop}) => {
  const old = ticks.value;
  if (fresh && shownMachine !== machine.value) {
    shownMachine = machine.value;
    cursor.value = null;
    replaying.value = false;
    stops = undefined;
    ticks.value = {first: 0, frames: [], busy: new Set(), revision: old.revision + 1};
  }
  if (history) {
    const from = history.last - history.frames.length + 1;
    const {first, frames, revision} = ticks.value;
    const kept = frames.slice(Math.max(0, history.first - first), Math.max(0, from - first));
    const busy = kept.length ? ticks.value.busy : new Set<string>();
    for (const each of history.frames) {
      [...each.triggers, ...each.timers.map(([name]) => name), ...each.steps.map(([name]) => name)].forEach(name => busy.add(name));
    }
    const replaced = from < first + frames.length;
    ticks.value = {first: from - kept.length, frames: kept.concat(history.frames), busy, revision: revision + (replaced ? 1 : 0)};
    heard.value = performance.now();
  }
  if (stop) {
    // A game that cannot be paused plays on, so the page stays behind.
    if (stops !== undefined && stop.count > stops && !known.session.value?.canPause) cursor.value = stop.index;
    stops = stop.count;
  }
});

const explain = newestOnly(async (index: number) => {
  const of = machine.peek();
  const result = await request('tick', {index: String(index)}).then(
    async response => ({index, view: (await response.json()) as TickView}),
    (thrown: unknown) => ({index, error: messageOf(thrown)}));
  if (of === machine.peek()) detail.value = result;
  if (isPlaying.peek()) await new Promise(done => setTimeout(done, 120));
});

const revision = computed(() => ticks.value.revision);

effect(() => {
  void revision.value;
  if (chosen.value >= 0) explain(chosen.value);
  else detail.value = undefined;
});

/** Chooses a tick. With no game, that pauses. */
export function go(index: number): void {
  replaying.value = false;
  if (mode.value === 'sandbox' && isPlaying.value) command('pause');
  cursor.value = index >= last.value ? null : Math.max(ticks.value.first, index);
}

/** How many inputs the server has yet to answer. Play goes on from them, though the page still shows the past. */
let giving = 0;
const staysPast = (): boolean => isPast.value && giving === 0;

/** Gives an input after the chosen tick. */
export async function give(input: string, details: object): Promise<void> {
  const from = staysPast() ? chosen.value : -1;
  giving++;
  await attempt(input, {...details, from}).finally(() => giving--);
  replaying.value = false;
  cursor.value = null;
}

export function forward(): void {
  if (staysPast() || !known.session.value?.canPause) go(chosen.value + 1);
  else {
    cursor.value = null;
    command('step');
  }
}

/** Goes to the nearest tick that has a trigger or a transition. */
export function skip(direction: 1 | -1): void {
  const {first, frames} = ticks.value;
  let at = chosen.value - first + direction;
  while (frames[at] && !frames[at]?.triggers.length && !frames[at]?.moves.length) at += direction;
  go(first + at);
}

/** Plays the kept ticks from the chosen one. With no game, play goes on past them. */
function replay(): void {
  const began = performance.now();
  const from = chosen.value;
  replaying.value = true;
  const next = (): void => {
    const due = from + Math.floor(((performance.now() - began) / 1000) * (known.definition.value?.tickRate ?? 60));
    while (replaying.value && chosen.value < Math.min(due, last.value)) {
      cursor.value = chosen.value + 1;
      replaying.value = !frame.value?.hit;
    }
    if (replaying.value && !isPast.value) {
      replaying.value = false;
      cursor.value = null;
      if (mode.value === 'sandbox') command('play');
    }
    if (replaying.value) setTimeout(next, 12);
  };
  next();
}

export function togglePlay(): void {
  const session = known.session.value;
  if (replaying.value) replaying.value = false;
  else if (mode.value === 'recording' || (mode.value === 'sandbox' && staysPast())) {
    if (!isPast.value) cursor.value = ticks.value.first;
    replay();
  } else if (!session?.canPause) cursor.value = cursor.value === null ? last.value : null;
  else if (!session.paused) command('pause');
  else {
    cursor.value = null;
    command('play');
  }
}

export function restart(): void {
  go(Infinity);
  command('restart');
}
