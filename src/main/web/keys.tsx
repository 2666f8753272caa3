// The page's keys. A control that was reached with Tab keeps its own, and one that was clicked leaves them working.
import {toggleBreakpoint} from './Breakpoints';
import {fit, goToActive, zoom} from './camera';
import {choice, choose, isEditor, showsSource, tab} from './choice';
import {pose} from './Dialog';
import {addState, askParent, askTarget, deleteChosen, rename, tryEdit} from './edits';
import {redo, save, undo} from './files';
import {toggleAll} from './folding';
import {send} from './Inputs';
import {parentOf} from './names';
import {known} from './server';
import {chosen, forward, go, skip, togglePlay} from './time';

type Binding = [keys: string[], words: string, run: (event: KeyboardEvent) => void];

const focusOn = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();
const withState = (run: (state: string) => void) => (): void => void (choice.value.state && !choice.value.transition && run(choice.value.state));

/** Goes through the states in file order, each with its transitions after it. */
function chooseNext(step: number): void {
  const all = [{state: '', transition: null}, ...(known.written.value?.places ?? [])];
  const at = all.findIndex(({state, transition}) => state === choice.value.state && transition === choice.value.transition);
  const next = all.at((at + step) % all.length);
  choose(next?.state ?? '', next?.transition);
  tab.value = 'edit';
}

const VIEWING: Binding[] = [
  [[' '], 'Play or pause', togglePlay],
  [['ArrowLeft', 'ArrowRight'], 'One tick back or on; with Shift, to the nearest event', ({key, shiftKey}) =>
    (shiftKey ? skip(key === 'ArrowLeft' ? -1 : 1) : key === 'ArrowLeft' ? go(chosen.value - 1) : forward())],
  [['Home', 'End'], 'The oldest or the latest tick', ({key}) => go(key === 'Home' ? 0 : Infinity)],
  [[...'123456789'], 'Send a trigger', ({key}) => send(known.inputs.value?.triggers[Number(key) - 1])],
  [['/'], 'Find a state', () => focusOn('#find input')],
  [['+', '=', '-'], 'Zoom', ({key}) => zoom(key === '-' ? 0.8 : 1.25)],
  [['f'], 'Fit the diagram', fit],
  [['a'], 'Go to the active states', goToActive],
  [['u'], 'Unfold or fold all', toggleAll],
  [['?'], 'These keys', () => showKeys()],
];

const EDITING: Binding[] = [
  [['ArrowUp', 'ArrowDown'], 'Choose a state or an arrow', ({key}) => chooseNext(key === 'ArrowUp' ? -1 : 1)],
  [['Escape'], 'Leave a field; choose the machine itself', () => choose('')],
  [['e'], 'Go to the form', () => {
    tab.value = 'edit';
    setTimeout(() => focusOn('#form .fields[open] input, #form section input'), 50);
  }],
  [['s'], 'Hide or show the text', () => (showsSource.value = !showsSource.value)],
  [['n'], 'A new state beside the chosen one; with Shift, inside it', ({shiftKey}) => addState(shiftKey ? choice.value.state : parentOf(choice.value.state))],
  [['t'], 'A new arrow', () => askTarget(choice.value.state)],
  [['F2'], 'Rename, also in the text', withState(rename)],
  [['m'], 'Move into another state', withState(askParent)],
  [['i'], 'Make initial', withState(state => tryEdit('initial', {state}))],
  [['b'], 'Pause when it is entered', withState(toggleBreakpoint)],
  [['Delete', 'Backspace'], 'Delete', deleteChosen],
];

const bindings = (): Binding[] => (isEditor.value ? [...VIEWING, ...EDITING] : VIEWING);

export function showKeys(): void {
  const label = (keys: string[]): string => (keys.length > 3 ? '1 to 9' : keys.map(key => (key === ' ' ? 'Space' : key.length > 1 ? key.replace('Arrow', '') : key.toUpperCase())).join(', '));
  pose({title: 'Keys', actions: [], body: <table class="keys"><tbody>{bindings().map(([keys, words]) => <tr key={words}><th>{label(keys)}</th><td>{words}</td></tr>)}</tbody></table>});
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (document.querySelector('dialog[open]')) return;
  if ((event.ctrlKey || event.metaKey) && isEditor.value) {
    const isTyping = target instanceof HTMLInputElement && target.type === 'text';
    if (key === 's') {
      // A field that is still being typed in is applied first.
      if (isTyping) target.blur();
      void save();
    } else if (!isTyping && (key === 'z' || key === 'y')) (key === 'y' || event.shiftKey ? redo : undo)();
    else return;
    event.preventDefault();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target.closest('input, select, .cm-editor, [role=separator]') || (key === ' ' && target.closest('button, summary'))) {
    if (key === 'Escape') target.blur();
    return;
  }
  const binding = bindings().find(([keys]) => keys.includes(key));
  binding?.[2](event);
  if (binding) event.preventDefault();
}

export function listenToKeys(): void {
  let byPointer = false;
  addEventListener('keydown', () => {
    // A list that was opened with the pointer keeps the keys only while it is open.
    const list = document.activeElement;
    if (byPointer && list instanceof HTMLSelectElement && !list.closest('dialog')) list.blur();
    byPointer = false;
  }, true);
  addEventListener('keydown', onKeyDown);
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('click', () => {
    const control = document.activeElement;
    if (byPointer && control instanceof HTMLElement && control.matches('button, summary, [type=checkbox], [type=range], [role=separator]') && !control.closest('dialog')) control.blur();
  });
}
