import type {JSX} from 'preact';

export const ownName = (path: string): string => path.slice(path.lastIndexOf('.') + 1);
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('.')));
export const fileName = (path: string): string => path.replace(/^.*[\\/]/, '');
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Whether a state is another or is around it. The machine itself has the empty path. */
export const holds = (outer: string, inner: string): boolean => !outer || outer === inner || inner.startsWith(`${outer}.`);

/** A name that loses its start when there is no room, since a path's end is what tells it apart. */
export function Name({text, separator = '.'}: {text: string; separator?: string}): JSX.Element {
  const cut = text.lastIndexOf(separator) + 1;
  return <span class="path" title={text}><bdi><span class="dim">{text.slice(0, cut)}</span>{text.slice(cut)}</bdi></span>;
}
