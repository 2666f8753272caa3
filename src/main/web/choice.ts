// What is chosen in the diagram, the source and the side panel.
import {batch, computed, signal} from '@preact/signals';
import {shownFile} from './files';
import type {Place} from './protocol';
import {follow, known, machine, onNews} from './server';

export interface Choice { state: string; transition: string | null }

/** The machine itself is the state with the empty path. */
export const choice = signal<Choice & {inSource: boolean}>({state: '', transition: null, inSource: false});
export const tab = signal<'play' | 'edit' | 'checks'>('play');

/** A part of a file for the source pane to bring into view. */
export const sought = signal<Place & {focus: boolean}>();

/** Whether the source stands beside the diagram, or has left it the room. */
export const showsSource = signal(true);

export const isEditor = computed(() => known.folder.value !== undefined);

export function choose(state: string, transition: string | null = null, inSource = false): void {
  choice.value = {state, transition, inSource};
}

export function reveal(place: Place, focus = true): void {
  batch(() => {
    showsSource.value ||= focus;
    shownFile.value = place.file;
    sought.value = {...place, focus};
  });
}

/** Chooses the innermost thing that is written at an offset. Of a template's uses, one that is chosen stays so. */
export function chooseAt(file: string, offset: number): void {
  const around = (known.written.value?.places ?? []).filter(place => place.file === file && place.from <= offset && offset <= place.to);
  const innermost = around.filter(place => around.every(other => other.from <= place.from));
  const found = innermost.find(place => place.state === choice.value.state) ?? innermost[0];
  if (known.written.value?.isSound) choose(found?.state ?? '', found?.transition ?? null, true);
}

export function open(name: string): void {
  choose('');
  follow(name);
}

onNews(({folder, written, fresh}) => {
  if (folder && !machine.value && folder.first) follow(folder.first);
  if (written && fresh && !written.sources.includes(shownFile.value) && machine.value !== '(play)') shownFile.value = written.file;
  if (written && !shownFile.value) shownFile.value = written.file;
});
