// A control for each param. Values travel as a file would spell them, so units are kept.
import { byId, el, offer, textField } from './dom.js';
import { groupByState, paramLabel } from './groups.js';
import { command, newestOnly } from './server.js';

const LITERAL = /^([-+]?(?:\d+\.?\d*|\.\d+))(\s*)(s|ms|ticks?)?$/;
const FLAGS = [['false', 'true'], ['no', 'yes'], ['off', 'on']];

let rows = [];
let shape;
let shown;

/** Whether a value has been typed that the debugger has yet to report. A click on Write sends it. */
let typed = false;

byId('params').addEventListener('input', () => {
  typed = true;
  byId('write').disabled = false;
});
for (const name of ['write', 'revert']) {
  byId(name).onclick = () => {
    typed = false;
    command(name);
  };
}

export function showParams(tuning, refused) {
  shown = tuning;
  const next = JSON.stringify(tuning.params.map(({ name, type, saved }) => [name, type, saved]));
  if (next !== shape) {
    shape = next;
    rows = tuning.params.map(row);
    byId('params').replaceChildren(...groupByState(rows.map(({ element }) => element)));
  }
  tuning.params.forEach((param, index) => rows[index].update(param, refused));
  byId('params-section').hidden = !tuning.params.length;
  typed &&= !tuning.changed && !refused;
  byId('revert').disabled = !tuning.changed;
  byId('write').disabled = !tuning.changed && !typed;
  byId('write').hidden = byId('revert').hidden = tuning.fixed;
}

function row({ name, type, saved }) {
  const tune = newestOnly(async (value) => (await command('tune', { name, value })) || showParams(shown, true));
  const literal = type === 'number' && LITERAL.exec(saved.trim());
  const flag = type === 'boolean' && FLAGS.find((pair) => pair.includes(saved.toLowerCase()));
  const field = flag
    ? el('input', { type: 'checkbox', onchange: () => tune(flag[Number(field.checked)]) })
    : textField({ className: literal ? '' : 'wide' }, (text) => tune(literal ? (field.value = withUnit(text, literal)) : text));
  const slider = literal && sliderFor(literal, (text) => tune((field.value = text)));
  field.ariaLabel = name;
  if (slider) slider.ariaLabel = `${name} slider`;
  const element = el('div', { className: 'field' }, paramLabel(name), slider, field);
  element.dataset.param = name;

  function update({ text, value, by }, refused) {
    element.classList.toggle('changed', by === 'page' || by === 'own');
    element.classList.toggle('own', by === 'game');
    const note = { file: '', own: `; ${saved} in the file`, page: `; was ${saved}`, game: `; set by the game, and ${saved} in the file` }[by];
    element.title = `${name} = ${value}${note}`;
    for (const control of element.querySelectorAll('input')) control.disabled = shown.fixed;
    offer(field, flag ? value === 'true' : text, refused);
    const now = slider && LITERAL.exec(text.trim());
    if (now && now[3]?.[0] === literal[3]?.[0]) offer(slider, now[1], refused);
  }
  return { element, update };
}

/** A bare 250 in place of 400ms means milliseconds, not seconds. */
function withUnit(text, [, , gap, unit = '']) {
  const typed = LITERAL.exec(text.trim());
  return typed && !typed[3] ? `${typed[1]}${gap}${unit}` : text;
}

/** Runs from nothing to three times the file's value, in steps as fine as that value needs. */
function sliderFor([, digits, gap, unit = ''], report) {
  const value = Number(digits);
  const inTicks = unit.startsWith('tick');
  const reach = Math.abs(value) * 3 || (unit === 'ms' ? 1000 : inTicks ? 30 : 1);
  const decimals = digits.split('.')[1]?.length ?? 0;
  const places = inTicks ? decimals : Math.max(decimals, 1 - Math.floor(Math.log10(reach / 2)), 0);
  const slider = el('input', {
    type: 'range',
    min: value < 0 ? (-reach).toFixed(places) : 0,
    max: value < 0 ? 0 : reach.toFixed(places),
    step: (10 ** -places).toFixed(places),
  });
  slider.oninput = () => {
    const number = slider.valueAsNumber;
    const suffix = inTicks ? (number === 1 ? 'tick' : 'ticks') : unit;
    report(`${number === value ? digits : number}${gap}${suffix}`);
  };
  return slider;
}
