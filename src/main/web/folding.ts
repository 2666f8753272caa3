// Which states are drawn as one box.
import {computed, effect, signal} from '@preact/signals';
import {choice} from './choice';
import {holds, parentOf} from './names';
import {known, machine} from './server';
import {active} from './time';

/** A machine with more states than this starts folded. */
const ROOM = 24;

/** What the user has folded or unfolded. */
const byHand = signal(new Map<string, boolean>());

/** The states that were unfolded to show what is inside them, oldest first. */
let opened: string[] = [];

const states = computed(() => known.definition.value?.states ?? []);
const parents = computed(() => states.value.filter(state => !state.isLeaf));

effect(() => {
  void machine.value;
  opened = [];
  byHand.value = new Map();
});

const foldedKey = computed(() => {
  const wanted = [...active.value, parentOf(choice.value.state)];
  const needed = parents.value.map(state => state.path).filter(path => wanted.some(inner => holds(path, inner)));
  const isFolded = (path: string, isLayer: boolean): boolean => byHand.value.get(path) ?? (states.value.length > ROOM && !isLayer && !opened.includes(path));
  const all = (): string[] => parents.value.filter(state => isFolded(state.path, state.isLayer)).map(state => state.path);
  const shown = (): number => {
    const hidden = new Set(all());
    return states.value.filter(state => !(hidden.has(state.parent) && hidden.add(state.path))).length;
  };
  opened = [...opened.filter(path => !needed.includes(path)), ...needed];
  while (opened.length > needed.length && shown() > ROOM) opened.shift();
  return JSON.stringify(all());
});

export const folded = computed(() => JSON.parse(foldedKey.value) as string[]);

export function toggleFold(path: string): void {
  byHand.value = new Map(byHand.value).set(path, !folded.value.includes(path));
}

/** Lets the states around some unfold again. */
export function unhide(paths: string[]): void {
  byHand.value = new Map([...byHand.value].filter(([outer, isFolded]) => !isFolded || !paths.some(path => path !== outer && holds(outer, path))));
}

/** Unfolds every state or, if none is folded, folds those that are not active. */
export function toggleAll(): void {
  const unfolds = folded.value.length > 0;
  byHand.value = new Map(parents.value.filter(state => unfolds || !active.value.some(inner => holds(state.path, inner))).map(state => [state.path, !unfolds]));
}
