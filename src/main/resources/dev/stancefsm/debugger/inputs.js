// Stands in for the game: buttons for triggers, and switches and fields for its answers.
import { byId, el, offer, textField } from './dom.js';

let shape;
let shown;
let buttons = [];
let controls = [];
let give;

/** `send` is given the command for each trigger or answer, and resolves to whether it worked. */
export function onInput(send) {
  give = send;
}

export function showInputs(inputs, refused) {
  shown = inputs;
  byId('inputs-section').hidden = !inputs;
  if (!inputs) return;
  const { triggers, answers, sends } = inputs;
  const next = JSON.stringify([triggers.map((t) => [t.name, t.fields]), answers.map((a) => [a.name, a.kind, a.choices])]);
  if (next !== shape) {
    shape = next;
    const groups = triggers.map(trigger);
    buttons = groups.map((group) => group.querySelector('button') ?? group);
    controls = answers.map(answer);
    fill('triggers', groups);
    fill('answers', answers.map(({ name }, index) => labelled(name, controls[index])));
  }
  triggers.forEach(({ waiting }, index) => buttons[index].classList.toggle('waiting', waiting));
  byId('sends').textContent = sends.join('\n');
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

const labelled = (name, control) => el('label', { className: 'field' }, el('span', { title: name }, name), control);
const options = (words) => words.map((word) => el('option', { value: word }, word));
const valueOf = (control) => (control.type === 'checkbox' ? `${control.checked}` : control.value);

/** A button, above a control for each of the trigger's fields. */
function trigger({ name, fields }, index) {
  const inputs = fields.map(({ name: field, type, value, words }) => {
    const properties = { name: `${name}.${field}` };
    if (words.length) return Object.assign(el('select', properties, options(words)), { value });
    if (type === 'boolean') return el('input', { ...properties, type: 'checkbox', checked: value === 'true' });
    const input = textField(properties, (typed) => offer(input, typed));
    offer(input, value);
    return input;
  });
  const onclick = () =>
    give('send', { name, fields: Object.fromEntries(fields.map((field, at) => [field.name, valueOf(inputs[at])])) });
  const button = el('button', { name, title: 'Send it for the next tick', onclick }, name, index < 9 && el('kbd', {}, index + 1));
  const rows = fields.map((field, at) => labelled(field.name, inputs[at]));
  return rows.length ? el('fieldset', {}, el('legend', {}, button), rows) : button;
}

function answer({ name, kind, choices }) {
  const set = async (value) => (await give('answer', { name, value })) || showInputs(shown, true);
  const onchange = (event) => set(valueOf(event.target));
  if (kind === 'predicate') return el('input', { type: 'checkbox', name, onchange });
  if (kind === 'switcher') return el('select', { name, onchange }, options(choices));
  return textField({ name, className: kind === 'text' ? 'wide' : '' }, set);
}
