import type {EditorState} from '@codemirror/state';
import {EditorView} from '@codemirror/view';
import {computed, effect, signal} from '@preact/signals';
import type {JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';
import {choice, sought} from './choice';
import {showPlace, showProblems, showText, stateOf} from './editor';
import {buffers, entryOf, shownFile, unsaved} from './files';
import {Grid} from './Grid';
import {fileName} from './names';
import {known, newestOnly} from './server';

const asText = signal(false);

const chosenPlace = computed(() => {
  const {state, transition} = choice.value;
  return known.written.value?.places.find(place => place.state === state && place.transition === transition);
});

let followed: unknown;

// Choosing something in the diagram turns to its file, once.
effect(() => {
  if (chosenPlace.value && !choice.value.inSource && followed !== choice.value) {
    followed = choice.value;
    shownFile.value = chosenPlace.value.file;
  }
});

const bringIntoView = (tab: HTMLElement | null): void => queueMicrotask(() => tab?.scrollIntoView({block: 'nearest', inline: 'nearest'}));

export function Source(): JSX.Element {
  const file = shownFile.value;
  const tested = known.verdicts.value?.items.map(item => item.file) ?? [];
  const tabs = [...new Set([...(known.written.value?.sources ?? []), ...tested, ...unsaved.value, file])].filter(Boolean);
  const isSheet = entryOf(file)?.kind === 'sheet';
  return (
    <div id="source">
      <nav class="tabs" aria-label="Files">
        {tabs.map(each => (
          <button key={each} aria-pressed={each === file} title={entryOf(each)?.name} onClick={() => (shownFile.value = each)} ref={each === file ? bringIntoView : undefined}>
            {fileName(each)}{unsaved.value.includes(each) && <span class="unsaved" aria-label="unsaved"> ●</span>}
          </button>
        ))}
      </nav>
      {entryOf(file)?.writable === false && <p class="note">This file is outside the folder, so it can only be read here.</p>}
      {!buffers.value[file] ? <p class="empty">Reading…</p> : isSheet && !asText.value ? <Grid key={file} file={file} /> : <Text key={file} file={file} />}
      {isSheet && <button class="corner" onClick={() => (asText.value = !asText.value)}>{asText.value ? 'Show as a grid' : 'Show as text'}</button>}
    </div>
  );
}

/** So that a file's cursor is where it was left. */
const states = new Map<string, EditorState>();

function Text({file}: {file: string}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const text = computed(() => buffers.value[file]?.text ?? '');
    const view = new EditorView({parent: host.current ?? undefined, state: states.get(file) ?? stateOf(file, text.peek())});
    const lint = newestOnly(() => showProblems(view, file));
    let timer: number | undefined;
    // The editor takes no change while it is telling of one.
    const soon = (job: () => void): void => queueMicrotask(() => view.dom.isConnected && job());
    const stops = [
      effect(() => void (text.value, soon(() => showText(view, text.peek())))),
      effect(() => {
        void [buffers.value, known.folder.value];
        clearTimeout(timer);
        timer = window.setTimeout(() => lint(undefined), 300);
      }),
      effect(() => {
        const place = chosenPlace.value?.file === file ? chosenPlace.value : null;
        const scrolls = !choice.value.inSource;
        soon(() => showPlace(view, place, scrolls && !view.hasFocus));
      }),
      effect(() => {
        const place = sought.value;
        if (place?.file !== file) return;
        soon(() => {
          sought.value = undefined;
          showPlace(view, place, true);
          if (place.focus) view.focus();
        });
      }),
    ];
    return () => {
      stops.forEach(stop => stop());
      clearTimeout(timer);
      states.set(file, view.state);
      view.destroy();
    };
  }, [file]);
  return <div class="text" ref={host} />;
}
