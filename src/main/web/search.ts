import {ownName} from './names';
import type {Suggestion} from './protocol';
import {known} from './server';

/** Lists the states whose paths hold every word that was typed. */
export function findStates(typed: string): Promise<Suggestion[]> {
  const words = typed.toLowerCase().split(/[\s.]+/);
  const paths = (known.definition.value?.states ?? []).map(state => state.path).filter(path => words.every(word => path.toLowerCase().includes(word)));
  const isNamed = (path: string): number => Number(ownName(path).toLowerCase().startsWith(words.at(-1) ?? ''));
  return Promise.resolve(paths.sort((a, b) => isNamed(b) - isNamed(a)).map(path => ({label: path, detail: '', from: 0, text: path, isFiltered: true})));
}
