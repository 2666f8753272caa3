import {signal} from '@preact/signals';
import type {ComponentChildren, JSX} from 'preact';
import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {messageOf} from './toast';

/** What a dialog's controls hold, by their names. */
export type Answers = Record<string, string>;

interface Question {
  title: string;
  body?: ComponentChildren;
  wide?: boolean;
  /** The first is what Enter does. One that throws leaves the dialog open, with the reason. */
  actions: [label: string, run: (answers: Answers) => unknown][];
  cancelled?: () => void;
}

const question = signal<Question>();

export function pose(asked: Question): void {
  question.value = asked;
}

export const Dialog = (): JSX.Element | null => (question.value ? <Open key={question.value.title} asked={question.value} /> : null);

function Open({asked}: {asked: Question}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const isActing = useRef(false);
  const [error, setError] = useState('');
  useLayoutEffect(() => {
    dialog.current?.showModal();
    form.current?.querySelector<HTMLInputElement>('input[type=text]')?.select();
  }, []);
  const close = (): void => {
    dialog.current?.close();
    if (question.value === asked) question.value = undefined;
  };
  const cancel = (): void => {
    close();
    asked.cancelled?.();
  };
  const act = async (run: (answers: Answers) => unknown): Promise<void> => {
    if (isActing.current) return;
    isActing.current = true;
    try {
      await run(Object.fromEntries(new FormData(form.current ?? undefined)) as Answers);
      close();
    } catch (thrown) {
      setError(messageOf(thrown));
    }
    isActing.current = false;
  };
  return (
    <dialog ref={dialog} class={asked.wide ? 'wide' : ''} aria-label={asked.title} onCancel={cancel}>
      <form ref={form} onInput={() => setError('')} onSubmit={event => {
        event.preventDefault();
        void act(asked.actions[0]?.[1] ?? close);
      }} onKeyDown={event => {
        // Firefox does not submit from a list.
        if (event.key !== 'Enter' || !(event.target instanceof HTMLSelectElement)) return;
        event.preventDefault();
        form.current?.requestSubmit();
      }}>
        <h2>{asked.title}</h2>
        {asked.body}
        {error && <p class="error" role="alert">{error}</p>}
        <footer>
          {asked.actions.map(([label, run], i) => i === 0
            ? <button key={label} class="primary">{label}</button>
            : <button key={label} type="button" onClick={() => void act(run)}>{label}</button>)}
          <button type="button" onClick={cancel}>{asked.actions.length ? 'Cancel' : 'Close'}</button>
        </footer>
      </form>
    </dialog>
  );
}
