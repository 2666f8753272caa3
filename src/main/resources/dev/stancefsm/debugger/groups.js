// Sets the params of each state under its name, in a group that folds.
import { el } from './dom.js';
import { ownName, parentOf } from './names.js';

/** With more params than this, the groups start folded. */
const MOST_UNFOLDED = 30;

/**
 * What the user has opened or folded, which outlasts a change of the file.
 * @type {Map<string, boolean>}
 */
const opened = new Map();

/**
 * Returns a param's name within its group, which may wrap after each underscore.
 * @param {string} name
 */
export const paramLabel = (name) => el('span', {}, ownName(name).split(/(?<=_)/).flatMap((part) => [part, el('wbr')]));

/** @param {HTMLElement[]} rows each with its param's full name in `data-param` */
export function groupByState(rows) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const row of rows) {
    const state = parentOf(row.dataset.param ?? '');
    groups.set(state, [...(groups.get(state) ?? []), row]);
  }
  return [...groups].flatMap(([state, own]) => {
    if (!state) return own;
    const group = el('details', { open: opened.get(state) ?? rows.length <= MOST_UNFOLDED }, el('summary', {}, state), own);
    group.firstChild.onclick = () => void opened.set(state, !group.open);
    return [group];
  });
}
