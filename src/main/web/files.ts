// The texts of the folder's files, with one undo history for all of them. What is unsaved is also kept in the browser.
import {batch, computed, effect, signal} from '@preact/signals';
import type {Entry, Texts} from './protocol';
import {inTurn, known, newestOnly, offline, request} from './server';
import {complain, say} from './toast';

export interface Buffer {
  text: string;
  /** The disk's text that this began from; null if there is no such file. */
  base: string | null;
  /** The disk's text, if that has changed under unsaved edits. */
  theirs?: string;
}

interface Step { before: Texts; after: Texts; typedAt: number }

const KEY = 'stance ';
const MAX_STEPS = 500;
const ONE_BURST_MILLISECONDS = 700;

export const buffers = signal<Record<string, Buffer>>({});
export const undoable = signal<Step[]>([]);
export const redoable = signal<Step[]>([]);

/** The file in the source pane. */
export const shownFile = signal('');

export const unsaved = computed(() => Object.keys(buffers.value).filter(file => buffers.value[file]?.text !== buffers.value[file]?.base));
export const drafts = computed<Texts>(() => Object.fromEntries(unsaved.value.map(file => [file, buffers.value[file]?.text ?? ''])));

/** The stamp that each file had on the disk when it was last read. */
const stamps = new Map<string, string>();
let isStored = true;

export const entryOf = (file: string): Entry | undefined => known.folder.value?.files.find(entry => entry.id === file);

/** Asks the editor's server, which is told the unsaved texts each time. */
export async function ask<T>(command: string, details: object = {}): Promise<T> {
  const told = drafts.peek();
  // A request may be overtaken, and would then leave the server with its older texts.
  const response = await request('editor', {}, {command, drafts: told, ...details}).finally(() => told !== drafts.peek() && sendDrafts(undefined));
  return (await response.json()) as T;
}

function put(file: string, buffer: Buffer): void {
  buffers.value = {...buffers.value, [file]: buffer};
  try {
    if (buffer.text === buffer.base) localStorage.removeItem(KEY + file);
    else localStorage.setItem(KEY + file, JSON.stringify({text: buffer.text, base: buffer.base}));
  } catch {
    isStored = false;
  }
}

function set(texts: Texts): void {
  for (const [file, text] of Object.entries(texts)) put(file, {base: null, ...buffers.value[file], text});
}

/** Changes some texts as one step of the history. A burst of typing is one step too. */
export function change(texts: Texts, typed = false): void {
  const previous = undoable.value.at(-1);
  const before = Object.fromEntries(Object.keys(texts).map(file => [file, buffers.value[file]?.text ?? '']));
  const joins = typed && previous && Date.now() - previous.typedAt < ONE_BURST_MILLISECONDS && Object.keys(texts).every(file => file in previous.after);
  if (Object.keys(texts).every(file => texts[file] === before[file])) return;
  batch(() => {
    undoable.value = [...undoable.value.slice(-MAX_STEPS, joins ? -1 : undefined), {before: joins ? previous.before : before, after: texts, typedAt: typed ? Date.now() : 0}];
    redoable.value = [];
    set(texts);
  });
}

function travel(from: typeof undoable, to: typeof undoable, side: 'before' | 'after'): void {
  const step = from.value.at(-1);
  if (!step) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, {...step, typedAt: 0}];
    set(step[side]);
    if (!(shownFile.value in step.after)) shownFile.value = Object.keys(step.after)[0] ?? shownFile.value;
  });
}

export const undo = (): void => travel(undoable, redoable, 'before');
export const redo = (): void => travel(redoable, undoable, 'after');

/** Reads a file if the disk may have news of it. An unsaved text is never replaced. */
export async function load(file: string): Promise<void> {
  const stamp = entryOf(file)?.stamp;
  if (stamp === undefined || stamps.get(file) === stamp) return;
  const {text} = await ask<{text: string}>('read', {file});
  stamps.set(file, stamp);
  const old = buffers.value[file];
  if (!old || old.text === text) put(file, {text, base: text});
  else if (old.base === text) put(file, {text: old.text, base: text});
  else if (old.text !== old.base) put(file, {...old, theirs: text});
  else {
    batch(() => {
      put(file, {text: old.text, base: text});
      change({[file]: text});
    });
  }
}

/** Settles a change on the disk. The version that loses is one undo away. */
export function settle(file: string, keepsMine: boolean): void {
  const {text = '', theirs = ''} = buffers.value[file] ?? {};
  batch(() => {
    put(file, {text: keepsMine ? theirs : text, base: theirs});
    change({[file]: keepsMine ? text : theirs});
  });
}

export function save(only?: string[]): Promise<void> {
  return inTurn(async () => {
    for (const file of only ?? unsaved.value) {
      const buffer = buffers.value[file];
      if (buffer?.theirs !== undefined) throw new Error('That file has changed on the disk. Choose a version first.');
      if (!buffer) continue;
      await ask('save', {file, base: buffer.base, text: buffer.text});
      put(file, {text: buffers.value[file]?.text ?? buffer.text, base: buffer.text});
    }
    say('Saved.');
  }).catch(complain);
}

export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement('a'), {download: name, href: URL.createObjectURL(new Blob([text]))});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

function restore(key: string, root: string): void {
  const file = key.slice(KEY.length);
  const stored = localStorage.getItem(key);
  if (stored && key.startsWith(KEY + root) && /^[\\/]/.test(file.slice(root.length))) {
    buffers.value = {...buffers.value, [file]: JSON.parse(stored) as Buffer};
    stamps.delete(file);
  }
}

const followDisk = newestOnly((files: string[]) => inTurn(async () => {
  for (const file of files) {
    const buffer = buffers.value[file];
    // A file that is gone from the disk is made again by the next save.
    if (buffer && buffer.base !== null && buffer.text !== buffer.base && !entryOf(file) && !offline.value) put(file, {text: buffer.text, base: null});
    await load(file);
  }
}));

const sendDrafts = newestOnly(() => ask('draft').catch(() => undefined));
const root = computed(() => known.folder.value?.root);

effect(() => {
  const folder = root.value;
  if (folder !== undefined) queueMicrotask(() => Object.keys(localStorage).filter(key => !(key.slice(KEY.length) in buffers.value)).forEach(key => restore(key, folder)));
});

effect(() => {
  if (known.folder.value) followDisk([...new Set([shownFile.value, ...unsaved.value, ...Object.keys(buffers.peek())])]);
});

effect(() => {
  if (root.value !== undefined && !offline.value) sendDrafts(drafts.value);
});

// Two tabs share their unsaved texts, so that neither writes over the other's.
addEventListener('storage', ({key}) => key && root.value !== undefined && restore(key, root.value));
addEventListener('beforeunload', event => !isStored && unsaved.value.length > 0 && event.preventDefault());
