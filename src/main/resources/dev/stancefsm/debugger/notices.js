// What the user must not miss, in a place that never scrolls; and the marks along the timeline.

/**
 * @typedef {{text: string, bad?: boolean, action?: {label: string, run: () => void}}} Notice
 * @typedef {{severity: string, file: string, line: number, message: string}} Problem
 * @typedef {object} Session
 * @property {string} machine
 * @property {string[]} machines
 * @property {string} mode
 * @property {boolean} gone
 * @property {{machine: string, state: string}[]} hits
 * @property {string[]} warnings
 */

const MOST_MARKS = 6;

export const DISCONNECTED =
  'The debugger does not answer, and the page is trying again. If it was restarted, open its new address.';

/**
 * @param {{session?: Session, problems?: Problem[]}} known
 * @param {boolean} offline
 * @param {(machine: string) => void} open
 */
export function showNotices({ session, problems = [] }, offline, open) {
  /** @type {Notice[]} */
  const notices = offline ? [{ text: DISCONNECTED, bad: true }] : session ? about(session, open) : [];
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) {
    const place = `${error.file.split(/[\\/]/).at(-1)}:${error.line}`;
    const run = () => document.getElementById('problems-section')?.scrollIntoView();
    const text = `${place}: ${error.message}. The last good definition plays on.`;
    notices.push({ text, bad: true, action: { label: 'Show problems', run } });
  }
  fill('notices', notices, ({ text, bad, action }) => {
    const line = Object.assign(document.createElement('p'), { textContent: text, className: bad ? 'bad' : '' });
    if (action) line.append(button(action.label, action.run));
    return line;
  });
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
 * @param {{first: number, frames: {tick: number, mark: string}[]}} history
 * @param {number} chosen
 * @param {(index: number) => void} go
 */
export function showMarks({ first, frames }, chosen, go) {
  /** @type {{index: number, label: string}[]} */
  const marks = [];
  frames.forEach(({ tick, mark }, at) => mark && marks.push({ index: first + at, label: `Tick ${tick}: ${mark}` }));
  const before = marks.filter(({ index }) => index < chosen).length;
  const from = Math.max(0, Math.min(before - MOST_MARKS / 2, marks.length - MOST_MARKS));
  fill('marks', marks.slice(from, from + MOST_MARKS), ({ index, label }) => button(label, () => go(index)));
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
const button = (textContent, onclick) => Object.assign(document.createElement('button'), { textContent, onclick });

/**
 * Replaces an element's children only if their data has changed, so that a click is never lost.
 *
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 */
function fill(id, items, make) {
  const host = /** @type {HTMLElement} */ (document.getElementById(id));
  const key = JSON.stringify(items);
  if (host.dataset.key !== key) host.replaceChildren(...items.map(make));
  host.dataset.key = key;
}
