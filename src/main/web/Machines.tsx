// The machines of a game, and the files of a folder.
import type {JSX} from 'preact';
import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {open} from './choice';
import {newMachine} from './edits';
import {shownFile} from './files';
import {Name} from './names';
import type {Entry} from './protocol';
import {known, machine} from './server';

export function MachineList(): JSX.Element {
  const [typed, setTyped] = useState('');
  const list = useRef<HTMLDivElement>(null);
  const all = known.crowd.value ?? [];
  const found = all.filter(([name, state]) => `${name} ${state}`.toLowerCase().includes(typed.trim().toLowerCase())).sort((a, b) => Number(a[2]) - Number(b[2]));
  useLayoutEffect(() => void list.current?.querySelector('[aria-pressed=true]')?.scrollIntoView({block: 'nearest'}), [machine.value, all.length > 0]);
  const onKeyDown = ({key, currentTarget}: KeyboardEvent): void => {
    const name = (found.find(([each]) => each === typed.trim()) ?? found[0])?.[0];
    if (key === 'Enter' && name !== undefined) open(name);
    if (key === 'Enter' && currentTarget instanceof HTMLElement) currentTarget.blur();
  };
  return (
    <section id="crowd">
      <header><h2>Machines</h2><span id="machine-count" class="dim">{typed ? `${found.length} of ` : ''}{all.length}</span></header>
      <input id="machine-search" type="text" aria-label="Find a machine" placeholder="Find by name or state" value={typed} onInput={event => setTyped(event.currentTarget.value)} onKeyDown={onKeyDown} />
      <div id="machines" class="scrolls" ref={list}>
        {found.map(([name, state, gone]) => (
          <button key={name} class={gone ? 'item gone' : 'item'} value={name} aria-pressed={name === machine.value} onClick={() => open(name)}>
            <span class="grow">{name}</span><span class="dim">{gone ? 'removed' : state || 'not started'}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

const KINDS: [Entry['kind'], string][] = [['machine', 'Machines'], ['base', 'Bases'], ['sheet', 'Sheets'], ['scenarios', 'Scenarios and rules']];

/** Lists the folder. A machine opens, and any other file is shown beside the machine that is open. */
export function FolderBrowser({done}: {done: () => void}): JSX.Element {
  const {root = '', files = []} = known.folder.value ?? {};
  const pick = ({id, name, kind}: Entry): void => {
    shownFile.value = id;
    if (kind === 'machine' || !machine.value) open(name);
    done();
  };
  return (
    <main id="library">
      <header>
        <h1><Name text={root} separator="/" /></h1>
        <button id="new-machine" class="primary" onClick={newMachine}>+ New machine</button>
        {machine.value && <button onClick={done}>Back</button>}
      </header>
      {!files.length && <p class="empty">There is no machine in this folder yet.</p>}
      {KINDS.filter(([kind]) => files.some(file => file.kind === kind)).map(([kind, title]) => (
        <section key={kind}>
          <h2>{title}</h2>
          <div class="cards">{files.filter(file => file.kind === kind).map(file => <button key={file.id} class={kind} value={file.name} onClick={() => pick(file)}><Name text={file.name} separator="/" /></button>)}</div>
        </section>
      ))}
    </main>
  );
}
