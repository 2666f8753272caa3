import type {JSX} from 'preact';
import {useId, useRef, useState} from 'preact/hooks';
import type {Suggestion} from './protocol';
import {messageOf} from './toast';

interface Props {
  label: string;
  value: string;
  /** Takes what was typed. If it throws, the text stays, with the reason below it. */
  commit: (text: string) => unknown;
  /** Gives what may follow the text before the cursor. */
  suggest?: (typed: string) => Promise<Suggestion[]>;
  /** Whether Enter leaves the field, and taking a suggestion commits it. */
  leaves?: boolean;
  /** Whether only Enter commits, and leaving the field does not. */
  waitsForEnter?: boolean;
  name?: string;
  placeholder?: string;
  disabled?: boolean;
}

const MAX_SUGGESTIONS = 40;

/** A line of text. Enter applies it and Escape discards it; Up and Down only move among the suggestions. */
export function Field({label, value, commit, suggest, leaves, waitsForEnter, name, placeholder, disabled}: Props): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState('');
  const [list, setList] = useState<{items: Suggestion[]; end: number; at: number}>();
  const input = useRef<HTMLInputElement>(null);
  const pending = useRef<string>(undefined);
  const id = useId();

  const type = (text: string | undefined): void => {
    pending.current = text;
    setDraft(text);
    setError('');
    setList(undefined);
  };

  const apply = async (): Promise<void> => {
    const text = pending.current;
    pending.current = undefined;
    setList(undefined);
    if (text === undefined) return;
    try {
      if (text !== value) await commit(text);
      if (pending.current === undefined) setDraft(undefined);
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  };

  const offer = async (): Promise<void> => {
    const text = input.current?.value ?? '';
    const end = input.current?.selectionStart ?? text.length;
    const all = (await suggest?.(text.slice(0, end)).catch(() => [])) ?? [];
    const items = all.filter(({label, from, text: whole, isFiltered}) => isFiltered ?? (label.toLowerCase().includes(text.slice(from, end).toLowerCase()) && whole !== text.slice(from, end)));
    const isCurrent = input.current?.value === text && document.activeElement === input.current && (pending.current !== undefined || text === value);
    if (isCurrent) setList(items.length ? {items: items.slice(0, MAX_SUGGESTIONS), end, at: -1} : undefined);
  };

  const take = (item: Suggestion, end: number): void => {
    const text = input.current?.value ?? '';
    type(text.slice(0, item.from) + item.text + text.slice(end));
    if (leaves) {
      void apply();
      input.current?.blur();
    }
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const item = list?.items[list.at];
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      if (list) setList({...list, at: (Math.max(list.at, event.key === 'ArrowUp' ? 0 : -1) + (event.key === 'ArrowUp' ? -1 : 1) + list.items.length) % list.items.length});
      else void offer();
    } else if (event.key === 'Enter' && list && item) take(item, list.end);
    else if (event.key === 'Enter') {
      if (error) pending.current = draft;
      void apply();
      if (leaves) input.current?.blur();
    } else if (event.key === 'Escape') {
      if (!list) {
        type(undefined);
        input.current?.blur();
      }
      setList(undefined);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <span class="entry">
      <input
        ref={input} type="text" name={name} value={draft ?? value} placeholder={placeholder} disabled={disabled} autocomplete="off" spellcheck={false}
        role="combobox" aria-label={label} aria-invalid={Boolean(error)} aria-expanded={Boolean(list)} aria-controls={id}
        aria-activedescendant={list && list.at >= 0 ? `${id}-${list.at}` : undefined}
        onInput={event => {
          type(event.currentTarget.value);
          void offer();
        }}
        onKeyDown={onKeyDown}
        onBlur={() => (waitsForEnter ? setList(undefined) : void apply())} />
      {list && <ul class="suggestions" role="listbox" id={id} tabIndex={-1}>
        {list.items.map((item, i) => (
          <li key={item.label} id={`${id}-${i}`} role="option" aria-selected={i === list.at} ref={element => void (i === list.at && element?.scrollIntoView({block: 'nearest'}))}
            onMouseDown={event => {
              event.preventDefault();
              take(item, list.end);
            }}>{item.label} <span class="dim">{item.detail}</span></li>
        ))}
      </ul>}
      {error && <span class="error" role="alert">{error}</span>}
    </span>
  );
}
