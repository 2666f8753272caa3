import type {JSX} from 'preact';
import {Field} from './Field';
import {ownName} from './names';
import {findStates} from './search';
import {attempt, command, known} from './server';

export function toggleBreakpoint(state: string): void {
  command('break', {name: state, value: !known.breakpoints.value?.states.includes(state)});
}

/** Takes a state's name for its entry, and anything else for a condition. */
function add(typed: string): Promise<void> {
  const text = typed.trim();
  const named = (known.definition.value?.states ?? []).filter(state => state.path === text || ownName(state.path) === text);
  return named.length === 1 ? attempt('break', {name: named[0]?.path, value: true}) : attempt('break-when', {name: text, value: true});
}

export function Breakpoints(): JSX.Element {
  const {states = [], conditions = []} = known.breakpoints.value ?? {};
  const exists = (path: string): boolean => known.definition.value?.states.some(state => state.path === path) ?? false;
  const chip = (kind: string, name: string, words: string): JSX.Element =>
    <button key={kind + name} class="chip stop" title="Remove it" onClick={() => command(kind, {name, value: false})}>{words} ×</button>;
  return (
    <div class="breakpoints">
      <Field label="Pause at a state or a condition" name="break-on" placeholder="Pause at a state or a condition" value="" leaves waitsForEnter commit={add} suggest={findStates} />
      <div id="breakpoints">
        {states.map(path => chip('break', path, exists(path) ? path : `${path} (no such state now)`))}
        {conditions.map(text => chip('break-when', text, text))}
      </div>
    </div>
  );
}
