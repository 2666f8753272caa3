// Holds what the debugger has said and which tick is chosen, and keeps the panels in step.
import { recall } from './address.js';
import { ChosenTick } from './chosen.js';
import { Crowd } from './crowd.js';
import { Diagram } from './diagram.js';
import { byId, el, toast } from './dom.js';
import { showTick } from './explanation.js';
import { History } from './history.js';
import { onInput, pressTrigger, showInputs } from './inputs.js';
import { listenForKeys } from './keys.js';
import { showMarks, showNotices } from './notices.js';
import { makePanesResizable } from './panes.js';
import { showParams } from './params.js';
import { stayPresent } from './presence.js';
import { showProblems } from './problems.js';
import { command, follow, get } from './server.js';
import { Timeline } from './timeline.js';
import { Transport } from './transport.js';

let known = {};
let history = new History();
let explained;
let offline = false;
let scheduled = false;

const transport = new Transport(render);
const timeline = new Timeline((index) => transport.go(index));
const diagram = new Diagram(toggleBreakpoint);
const chosen = new ChosenTick(async (index) => (await get('tick', { index })).json(), render);
const open = (machine) => follow(machine, { news, lost });
const crowd = new Crowd(open);

function news(parts) {
  offline = false;
  if (parts.fresh) start(parts.session);
  Object.assign(known, parts);
  if (parts.history) history.merge(parts.history);
  transport.update(known, history, Boolean(parts.history));
  if (parts.crowd) crowd.show(parts.crowd, known.session.machine);
  if (parts.session) showSession(parts.session);
  if (parts.definition) showDefinition(parts.definition);
  if (parts.breakpoints || parts.definition) showBreakpoints(known.breakpoints);
  if (parts.problems) showProblems(parts.problems);
  if (parts.stop && !parts.fresh) transport.stopped(parts.stop);
  render();
}

/** Forgets what was said before a connection. The view is kept if the machine is the same one. */
function start({ machine, mode }) {
  if (machine !== known.session?.machine || mode === 'none') {
    transport.reset();
    diagram.clear();
  }
  known = {};
  history = new History();
  showParams({ params: [] });
  showProblems([]);
  chosen.choose(0, undefined, {});
}

function lost() {
  offline = true;
  render();
}

function showSession({ machine, mode }) {
  byId('machine').textContent = machine;
  byId('restart').hidden = byId('scenario').hidden = mode !== 'sandbox';
  document.title = `${machine} \u00b7 Stance debugger`;
}

function showDefinition(definition) {
  Object.assign(byId('file'), { textContent: definition.file, title: definition.file });
  const options = definition.states.slice(1).map((path) => el('option', { value: path }, path));
  byId('break-on').replaceChildren(el('option', { value: '' }, 'Pause on entering\u2026'));
  options.forEach((option) => byId('break-on').append(option));
  timeline.define(definition);
  diagram.define(definition);
}

function showBreakpoints(paths) {
  const chip = (path) => {
    const note = known.definition.states.includes(path) ? '' : ' (no such state now)';
    return el('button', { title: 'Remove', onclick: () => toggleBreakpoint(path) }, `${path}${note} \u00d7`);
  };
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
    document.body.classList.toggle('offline', offline);
    transport.show(offline);
    showNotices(known, offline, open);
    timeline.show(history, transport.index);
    showMarks(history, transport.index, (index) => transport.go(index));
    showChosen();
    if (!known.definition) return;
    const frame = history.at(transport.index) ?? { lanes: [], moves: [] };
    const inner = frame.lanes.map(([, path]) => path.split('.'));
    const active = inner.flatMap((names) => names.map((_, index) => names.slice(0, index + 1).join('.')));
    const moves = transport.isPlaying ? history.recentMoves(transport.index, known.definition.tickRate) : frame.moves;
    diagram.follow(active, transport.isPlaying);
    diagram.mark('taken', moves.map(([key, to]) => ({ id: transitionId(key), to: stateId(to) })));
    diagram.mark('breaks', known.breakpoints.map((path) => ({ id: stateId(path) })));
  });
}

/** Has the side panels show the chosen tick, or say that they do not. */
function showChosen() {
  const { index, isPlaying, isBehind } = transport;
  chosen.choose(index, history.at(index), { playing: isPlaying, agedOut: index < history.first });
  if (explained !== (chosen.tick ?? chosen.excuse)) {
    explained = chosen.tick ?? chosen.excuse;
    showTick(chosen.tick, chosen.excuse, (key) => diagram.mark('pointed', key ? [{ id: transitionId(key) }] : []));
  }
  const now = known.params ?? { params: [] };
  const [params, paramsNote] = chosen.params(now, isBehind);
  const [inputs, inputsNote] = chosen.inputs(known.inputs, isBehind);
  showParams({ ...params, changed: now.params.some((param) => param.by === 'page') });
  showInputs(inputs);
  byId('params-when').textContent = paramsNote;
  byId('inputs-when').textContent = inputsNote;
}

onInput((name, details) => transport.give(name, details));
byId('params').addEventListener('input', () => transport.isBehind && transport.latest());
byId('break-on').onchange = (event) => {
  command('break', { name: event.target.value, value: 'true' });
  event.target.value = '';
};
byId('scenario').onclick = async () => {
  try {
    const text = await (await get('scenario', { params: 'file' })).text();
    const warnings = [...text.matchAll(/^# Warning: (.*)/gm)].map((match) => match[1]);
    const href = URL.createObjectURL(new Blob([text]));
    const stem = known.definition.file.split(/[\\/]/).at(-1).replace(/\.[^.]*$/, '');
    el('a', { href, download: `${stem}-played.test.yaml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast([...warnings, `Put the downloaded file beside ${known.definition.file}.`].join('\n'), warnings.length > 0);
  } catch (error) {
    toast(error.message, true);
  }
};

listenForKeys((key, shift) => {
  if (/^[1-9]$/.test(key)) pressTrigger(Number(key));
  return transport.press(key, shift) || diagram.press(key);
});
makePanesResizable();

stayPresent();
open(recall('machine'));
