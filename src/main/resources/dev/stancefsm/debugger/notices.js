// What the user must not miss, in a place that never scrolls; and the marks along the timeline.
import { byId, el } from './dom.js';
import { fileName } from './names.js';

/** @typedef {{text: string, bad?: boolean, action?: {label: string, run: () => void}}} Notice */

const MOST_MARKS = 6;

export const DISCONNECTED =
  'The debugger does not answer, and the page is trying again. If it was restarted, open its new address.';

/**
 * @param {News} known
 * @param {boolean} offline
 * @param {(machine: string) => void} open
 */
export function showNotices({ session, problems = [] }, offline, open) {
  /** @type {Notice[]} */
  const notices = offline ? [{ text: DISCONNECTED, bad: true }] : session ? about(session, open) : [];
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) {
    const place = `${fileName(error.file)}:${error.line}`;
    const run = () => byId('problems-section').scrollIntoView();
    const text = `${place}: ${error.message}. The last good definition plays on.`;
    notices.push({ text, bad: true, action: { label: 'Show problems', run } });
  }
  fill('notices', notices, ({ text, bad, action }) =>
    el('p', { className: bad ? 'bad' : '' }, text, action ? el('button', { onclick: action.run }, action.label) : ''),
  );
}

/**
 * @param {Session} session
 * @param {(machine: string) => void} open
 */
function about({ machine, machines, mode, gone, hits, warnings }, open) {
  /** @type {Notice[]} */
  const notices = warnings.map((text) => ({ text: `${text[0].toUpperCase()}${text.slice(1)}.`, bad: true }));
  if (gone) notices.push({ text: `${machine} has been removed from the game. These are its last ticks.` });
  else if (mode === 'none' && machine) notices.push({ text: `${machine} is not attached, and none of its ticks are kept.` });
  for (const hit of hits) {
    const text = `The game paused because ${hit.machine} entered ${hit.state}.`;
    if (hit.machine !== machine) notices.push({ text, action: { label: 'Show it', run: () => open(hit.machine) } });
    else if (machines.length > 1) notices.push({ text });
  }
  return notices;
}

/**
 * Lists the reloads, rewinds, resets and the like that are nearest to the chosen tick.
 *
 * @param {{first: number, frames: Frame[]}} history
 * @param {number} chosen
 * @param {(index: number) => void} go
 */
export function showMarks({ first, frames }, chosen, go) {
  /** @type {{index: number, label: string}[]} */
  const marks = [];
  frames.forEach(({ tick, mark }, at) => mark && marks.push({ index: first + at, label: `Tick ${tick}: ${mark}` }));
  const before = marks.filter(({ index }) => index < chosen).length;
  const from = Math.max(0, Math.min(before - MOST_MARKS / 2, marks.length - MOST_MARKS));
  fill('marks', marks.slice(from, from + MOST_MARKS), ({ index, label }) => el('button', { onclick: () => go(index) }, label));
}

/**
 * Replaces an element's children only if their data has changed, so that a click is never lost.
 *
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 */
function fill(id, items, make) {
  const host = byId(id);
  const key = JSON.stringify(items);
  if (host.dataset.key !== key) host.replaceChildren(...items.map(make));
  host.dataset.key = key;
}
