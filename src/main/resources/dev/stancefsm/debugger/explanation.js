// Why each transition of the chosen tick was or was not taken.
import { byId, el } from './dom.js';

/** `point` is given the key of the transition under the pointer, or nothing as it leaves. */
export function showTick(tick, excuse, point) {
  byId('tick').textContent = tick ? `Tick ${tick.tick}` : '';
  byId('explanation').replaceChildren(tick ? el('div', {}, ...sections(tick, point)) : quiet(excuse));
  point();
}

function sections(tick, point) {
  const { seen, mark, edited, failure, triggers, deliveries, pauses, transitions, timers } = tick;
  const tried = transitions.filter((transition) => !transition.early);
  const early = transitions.filter((transition) => transition.early);
  return [
    mark && el('p', { className: 'mark' }, `Just before this, the machine was ${mark}.`),
    edited && el('p', { className: 'mark' }, 'The file has been edited since, and the diagram shows it as it is now.'),
    failure && el('p', { className: 'failure' }, failure),
    !seen && !failure && quiet(mark ? 'No tick ran here, so there is none to explain.' : 'The machine was attached here, so there is no tick to explain.'),
    triggers.length > 0 && el('p', {}, 'Triggers: ', el('code', {}, triggers.join(', '))),
    listed('Delivered', deliveries),
    listed('Paused', pauses),
    seen && !transitions.length && quiet('The active states have no transitions.'),
    cards(tried, point),
    listed('The game answered', tick.answers),
    listed('Actions', tick.actions),
    listed('Waiting sends', tick.waiting),
    listed('Vars', tick.vars),
    timers.length > 0 && [el('h3', {}, 'Timers'), parts(timers)],
    cards(early, point),
  ];
}

const quiet = (text) => el('p', { className: 'quiet' }, text);

function listed(title, lines) {
  return lines.length > 0 && [el('h3', {}, title), ...lines.map((line) => el('p', {}, el('code', {}, line)))];
}

function cards(transitions, point) {
  return transitions.flatMap((transition, index) => [
    transition.state !== transitions[index - 1]?.state && el('h3', {}, transition.state),
    card(transition, point),
  ]);
}

function card(transition, point) {
  const { key, priority, target, guard, place, outcome, reason } = transition;
  return el(
    'div',
    {
      className: `try ${outcome === 'not tried' ? 'untried' : outcome}`,
      title: place,
      onpointerenter: () => point(key),
      onpointerleave: () => point(),
    },
    el(
      'p',
      {},
      quietly(`${priority}`),
      el('span', {}, el('b', {}, target), !transition.parts.length && [' ', el('code', {}, guard)]),
      el('span', { className: 'verdict' }, outcome),
    ),
    reason && quiet(reason),
    parts(transition.parts),
  );
}

const quietly = (text) => el('span', { className: 'quiet number' }, text);

function parts(list) {
  const item = ({ text, words, mark, parts: inner }) =>
    el(
      'li',
      {},
      el('p', { className: `part ${mark}` }, el('code', {}, text), words && el('span', {}, say(text, words))),
      parts(inner),
    );
  return list.length > 0 && el('ul', { className: 'parts' }, list.map(item));
}

/** The words for `not x` are about `x`, and name it. */
const say = (text, words) => (text.startsWith('not ') && words.startsWith(text.slice(4)) ? ` (${words})` : `: ${words}`);
