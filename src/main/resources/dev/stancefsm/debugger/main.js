// Holds what the debugger has said and which tick is chosen, and keeps the panels in step.
import { Diagram } from './diagram.js';
import { byId, el, toast } from './dom.js';
import { showTick } from './explanation.js';
import { History } from './history.js';
import { pressTrigger, showInputs } from './inputs.js';
import { showParams } from './params.js';
import { showProblems } from './problems.js';
import { command, follow, get, newestOnly } from './server.js';
import { Timeline } from './timeline.js';
import { Transport } from './transport.js';

const EXPLAIN_EVERY_MS = 80;

let known = {};
let history = new History();
let drawn;
let explained;
let scheduled = false;

const transport = new Transport(render);
const timeline = new Timeline((index) => transport.go(index));
const diagram = new Diagram((id) => toggleBreakpoint(known.definition.states[Number(id.slice(1))]));
const handlers = { news, lost };

function news(parts) {
  document.body.classList.remove('offline');
  if (parts.fresh) start(parts.session);
  Object.assign(known, parts);
  if (parts.history) history.merge(parts.history);
  transport.update(known, history);
  if (parts.session) showSession(parts.session);
  if (parts.definition) showDefinition(parts.definition);
  if (parts.breakpoints) showBreakpoints(parts.breakpoints);
  if (parts.params) showParams(parts.params);
  if (parts.inputs) showInputs(parts.inputs);
  if (parts.problems) showProblems(parts.problems);
  if (parts.stop && !parts.fresh) transport.stopped(parts.stop);
  render();
}

/** Forgets what was said before a connection. The view is kept if the machine is the same one. */
function start({ machine, mode }) {
  if (machine !== known.session?.machine || mode === 'none') {
    transport.reset();
    diagram.clear();
    drawn = undefined;
  }
  known = {};
  history = new History();
  showInputs(undefined);
  showParams({ params: [] });
  showProblems([]);
  showTick(undefined);
}

function lost() {
  document.body.classList.add('offline');
  byId('status').textContent = 'Disconnected; trying again. If the debugger was restarted, open its new address.';
}

function showSession({ machines, machine, mode }) {
  byId('machines').replaceChildren(...machines.map((name) => el('option', { value: name }, name)));
  byId('machines').value = machine;
  byId('restart').hidden = byId('scenario').hidden = mode !== 'sandbox';
  document.title = `${machine} \u00b7 Stance debugger`;
}

function showDefinition(definition) {
  Object.assign(byId('file'), { textContent: definition.file, title: definition.file });
  const options = definition.states.slice(1).map((path) => el('option', { value: path }, path));
  byId('break-on').replaceChildren(el('option', { value: '' }, 'Pause on entering\u2026'));
  options.forEach((option) => byId('break-on').append(option));
  timeline.define(definition);
  if (drawn !== definition.revision) draw((drawn = definition.revision));
}

const draw = newestOnly(async () => {
  try {
    const { svg, note } = await (await get('diagram')).json();
    diagram.show(svg);
    byId('note').textContent = note;
    render();
  } catch (error) {
    drawn = undefined;
    toast(error.message, true);
  }
});

function showBreakpoints(paths) {
  const chip = (path) => el('button', { title: 'Remove', onclick: () => toggleBreakpoint(path) }, `${path} \u00d7`);
  byId('breakpoints').replaceChildren(...paths.map(chip));
}

function toggleBreakpoint(name) {
  command('break', { name, value: `${!known.breakpoints.includes(name)}` });
}

const stateId = (path) => `s${known.definition.states.indexOf(path)}`;
const transitionId = (key) => `t${known.definition.transitions.indexOf(key)}`;

function render() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    if (!document.body.classList.contains('offline')) transport.show();
    timeline.show(history, transport.index);
    const frame = history.at(transport.index);
    if (!frame || !known.definition) return;
    const inner = frame.lanes.map(([, path]) => path.split('.'));
    const active = inner.flatMap((names) => names.map((_, index) => names.slice(0, index + 1).join('.')));
    const moves = transport.isPlaying ? history.recentMoves(transport.index, known.definition.tickRate) : frame.moves;
    diagram.mark('active', active.map((path) => ({ id: stateId(path) })));
    diagram.mark('taken', moves.map(([key, to]) => ({ id: transitionId(key), to: stateId(to) })));
    diagram.mark('breaks', known.breakpoints.map((path) => ({ id: stateId(path) })));
    if (frame !== explained) explain(transport.index);
    explained = frame;
  });
}

const explain = newestOnly(async (index) => {
  try {
    const point = (key) => diagram.mark('pointed', key ? [{ id: transitionId(key) }] : []);
    showTick(await (await get('tick', { index })).json(), point);
  } catch {
    // The tick was rolled back or has aged out, and the next event will choose another.
    explained = undefined;
  }
  if (transport.isPlaying) await new Promise((done) => setTimeout(done, EXPLAIN_EVERY_MS));
});

byId('machines').onchange = (event) => follow(event.target.value, handlers);
byId('break-on').onchange = (event) => {
  command('break', { name: event.target.value, value: 'true' });
  event.target.value = '';
};
byId('scenario').onclick = async () => {
  try {
    const href = URL.createObjectURL(await (await get('scenario')).blob());
    const stem = known.definition.file.split(/[\\/]/).at(-1).replace(/\.[^.]*$/, '');
    el('a', { href, download: `${stem}-played.test.yaml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast(`Put the downloaded file beside ${known.definition.file}.`);
  } catch (error) {
    toast(error.message, true);
  }
};

// A control that was clicked gives up the focus, so that Space and the arrows go on moving time.
document.addEventListener('click', (event) => {
  if (event.detail > 0) event.target.closest('button, label, [type=checkbox]')?.blur();
});
document.onkeydown = (event) => {
  const { key, target } = event;
  const own = target.matches('[type=text], select') || (target.matches('[type=range]') && key.length > 1);
  if (own || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === ' ' && target.matches('button, [type=checkbox]')) return;
  if (/^[1-9]$/.test(key)) pressTrigger(Number(key));
  else if (transport.press(key, event.shiftKey)) event.preventDefault();
};

follow('', handlers);
