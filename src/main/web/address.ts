// What the page's address keeps: the machine, and the sizes of the panes.

const kept = new URLSearchParams(location.hash.slice(1));

export const recall = (key: string): string => kept.get(key) ?? '';

export function remember(key: string, value: string): void {
  if (value === recall(key)) return;
  if (value) kept.set(key, value);
  else kept.delete(key);
  history.replaceState(null, '', `#${kept.toString()}`);
}
