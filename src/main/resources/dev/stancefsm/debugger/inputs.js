// Stands in for the game: buttons for triggers, and switches and fields for its answers.
import { byId, el, offer, textField } from './dom.js';
import { command } from './server.js';

let shape;
let shown;
let buttons = [];
let controls = [];

export function showInputs(inputs, refused) {
  shown = inputs;
  byId('inputs-section').hidden = !inputs;
  if (!inputs) return;
  const { triggers, answers } = inputs;
  const next = JSON.stringify([triggers.map(({ name }) => name), answers.map((a) => [a.name, a.kind, a.choices])]);
  if (next !== shape) {
    shape = next;
    buttons = triggers.map(button);
    controls = answers.map(control);
    const rows = answers.map(({ name }, index) =>
      el('label', { className: 'field' }, el('span', { title: name }, name), controls[index]),
    );
    fill('triggers', buttons);
    fill('answers', rows);
  }
  triggers.forEach(({ waiting }, index) => buttons[index].classList.toggle('waiting', waiting));
  answers.forEach(({ kind, value }, index) =>
    offer(controls[index], kind === 'predicate' ? value === 'true' : value, refused),
  );
}

/** Presses the trigger that a digit key stands for. */
export function pressTrigger(digit) {
  if (shown) buttons[digit - 1]?.click();
}

function fill(id, children) {
  byId(id).replaceChildren(...(children.length ? children : [el('p', { className: 'quiet' }, 'None')]));
}

function button({ name }, index) {
  const properties = { name, title: 'Send it for the next tick', onclick: () => command('send', { name }) };
  return el('button', properties, name, index < 9 && el('kbd', {}, index + 1));
}

function control({ name, kind, choices }) {
  const set = async (value) => (await command('answer', { name, value })) || showInputs(shown, true);
  if (kind === 'predicate') {
    return el('input', { type: 'checkbox', name, onchange: (event) => set(`${event.target.checked}`) });
  } else if (kind === 'switcher') {
    const options = choices.map((choice) => el('option', { value: choice }, choice));
    return el('select', { name, onchange: (event) => set(event.target.value) }, options);
  }
  return textField({ name, className: kind === 'text' ? 'wide' : '' }, set);
}
