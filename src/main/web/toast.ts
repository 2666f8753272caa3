import {signal} from '@preact/signals';

export const toast = signal<{text: string; bad: boolean} | null>(null);

let timer: number | undefined;

/** Says something for as long as it takes to read, or until the next thing is said. Empty text only clears. */
export function say(text: string, bad = false): void {
  clearTimeout(timer);
  toast.value = text ? {text, bad} : null;
  timer = window.setTimeout(() => (toast.value = null), 3000 + 50 * text.length);
}

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

export const complain = (thrown: unknown): void => say(messageOf(thrown), true);
