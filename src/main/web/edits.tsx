// The edits that the diagram and the form make. The server works out each one's new texts.
import {batch} from '@preact/signals';
import type {JSX} from 'preact';
import {choice, choose, open, tab} from './choice';
import {pose} from './Dialog';
import {ask, change, drafts, load, shownFile} from './files';
import {holds, ownName, parentOf} from './names';
import type {Edited, Form} from './protocol';
import {inTurn, known} from './server';
import {complain, say} from './toast';

/** The files that this page has made, of which no game can have a save. */
const newFiles = new Set<string>();

/** Makes an edit one step of the history. Throws why it was refused. */
export function edit(command: string, details: object, follows = true): Promise<Edited> {
  return inTurn(async () => {
    for (;;) {
      const before = JSON.stringify(drafts.value);
      const chosen = choice.value;
      const edited = await ask<Edited>(command, details);
      for (const file of Object.keys(edited.texts)) await load(file);
      // What was typed meanwhile must not be written over.
      if (before === JSON.stringify(drafts.value)) {
        batch(() => {
          change(edited.texts);
          if (edited.state !== null && follows && chosen === choice.value) choose(edited.state, edited.transition);
          say(edited.report);
        });
        return edited;
      }
    }
  });
}

export const tryEdit = (command: string, details: object): void => void edit(command, details).catch(complain);

/** Runs an edit at once or, if it is of something inherited, after asking where. */
export function whereTo(from: string, run: (there: boolean) => Promise<unknown>): Promise<unknown> {
  if (!from) return run(false);
  return new Promise(done => pose({
    title: `This comes from ${from}`,
    body: <p>A change there reaches all that is built on it. A change here hides what is there.</p>,
    actions: [['Only here', () => run(false).then(done)], ['Change it there', () => run(true).then(done)]],
    cancelled: () => done(undefined),
  }));
}

const NameInput = ({value = ''}: {value?: string}): JSX.Element =>
  <label>Name <input type="text" name="name" defaultValue={value} required autocomplete="off" spellcheck={false} /></label>;

function StateList({label, but}: {label: string; but: (path: string) => boolean}): JSX.Element {
  const paths = ['', ...(known.definition.value?.states ?? []).map(state => state.path)].filter(path => !but(path));
  return <label>{label} <select name="to" size={Math.max(2, Math.min(10, paths.length))} autofocus required={!paths.includes('')}>
    {paths.map((path, i) => <option key={path} value={path} selected={i === 0}>{path || 'The top of the machine'}</option>)}
  </select></label>;
}

export function addState(parent: string): void {
  const isEmpty = known.definition.value?.states.every(state => state.parent !== parent);
  pose({
    title: parent ? `A new state in ${ownName(parent)}` : 'A new state',
    body: <><NameInput />{isEmpty && <label class="check"><input type="checkbox" name="asLayer" /> As a layer: all layers are active at once</label>}</>,
    actions: [['Add', ({name, asLayer}) => edit('add-state', {state: parent, name, asLayer: Boolean(asLayer)})]],
  });
}

/** Asks for a new name, and whether saves are to follow it. */
export function askName(old: string, run: (details: object) => Promise<unknown>): void {
  pose({
    title: `Rename ${old}`,
    body: <>
      <NameInput value={old} />
      <label class="check"><input type="checkbox" name="keeps" defaultChecked={!newFiles.has(known.written.value?.file ?? '')} /> Note the old name, so that saved games follow</label>
    </>,
    actions: [['Rename', ({name, keeps}) => run({name, keepsOldName: Boolean(keeps)})]],
  });
}

export const rename = (state: string): void => askName(ownName(state), details => edit('rename-state', {state, ...details}));

/** The number of times that a new arrow has asked for the focus in its form. */
export const newArrows = {count: 0};

export async function connect(state: string, to: string): Promise<void> {
  await edit('connect', {state, to});
  newArrows.count++;
  tab.value = 'edit';
}

export function askTarget(state: string): void {
  const isLayer = (path: string): boolean => known.definition.value?.states.find(each => each.path === path)?.isLayer ?? true;
  pose({title: `An arrow from ${ownName(state) || 'any state'}`, body: <StateList label="To" but={isLayer} />, actions: [['Add', ({to = ''}) => connect(state, to)]]});
}

export function askParent(state: string): void {
  pose({
    title: `Move ${ownName(state)}`,
    body: <StateList label="Into" but={path => holds(state, path) || path === parentOf(state)} />,
    actions: [['Move', ({to}) => edit('nest', {state, to})]],
  });
}

/** Deletes the chosen state or transition. */
export function deleteChosen(): void {
  const {state, transition} = choice.value;
  const run = async (): Promise<void> => {
    const form = await ask<Form>('form', {state, transition});
    const address = form.sections[0]?.address;
    await whereTo(form.from, there => (form.transition ? edit('set', {state, address, value: '', there}) : edit('delete', {state, there})));
  };
  if (state || transition) run().catch(complain);
}

const STARTERS = [['blank', 'Blank'], ['jumper', 'A character that jumps'], ['guard', 'An enemy that patrols and chases'], ['attacks', 'Attacks from a template']];

export function newMachine(): void {
  pose({
    title: 'A new machine',
    body: <>
      <NameInput />
      <fieldset><legend>Start from</legend>
        {STARTERS.map(([id, label]) => <label key={id} class="check"><input type="radio" name="starter" value={id} defaultChecked={id === 'blank'} /> {label}</label>)}
      </fieldset>
    </>,
    actions: [['Create', async answers => {
      const made = await ask<{machine: string; file: string}>('create', answers);
      newFiles.add(made.file);
      shownFile.value = made.file;
      tab.value = 'edit';
      open(made.machine);
    }]],
  });
}
