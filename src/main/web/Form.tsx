// The form of the chosen state or transition.
import {effect, signal} from '@preact/signals';
import type {JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';
import {choice, choose, isEditor, tab, type Choice} from './choice';
import {pose} from './Dialog';
import {addState, askParent, askTarget, deleteChosen, edit, newArrows, rename, tryEdit, whereTo} from './edits';
import {Field} from './Field';
import {ask, drafts} from './files';
import {ownName} from './names';
import type {Address, Form, FormField, Section, Suggestion} from './protocol';
import {known, newestOnly} from './server';
import {complain, messageOf} from './toast';

const form = signal<Form | string>();
const FLAGS = ['final', 'instant', 'tick_on_enter', 'reenter'];
const HINTS: Record<string, string> = {
  params: 'jump_speed: 12', vars: 'ammo: 6', conditions: 'can_jump: jump and grounded', values: 'damage: base * 2',
  triggers: 'jump', tags: 'airborne', when: 'always', after: 'at once', on: 'any tick',
};

async function read({state, transition}: Choice): Promise<void> {
  const asked = choice.peek();
  const answer = await ask<Form>('form', {state, transition}).catch(messageOf);
  if (asked !== choice.peek()) return;
  // An undo or typing may have taken the state away.
  if (typeof answer === 'string' && answer.startsWith('There is no state')) choose('', null, true);
  else form.value = answer;
}

const refresh = newestOnly(read);

effect(() => {
  void [drafts.value, known.definition.value];
  if (isEditor.value && known.written.value && tab.value === 'edit') refresh(choice.value);
});

/** Makes an edit, and waits for the form to show it. */
async function change(command: string, details: object, follows = true): Promise<void> {
  await edit(command, details, follows);
  await read(choice.peek());
}

const completion = (state: string, address: Address, isNew = false) => (value: string): Promise<Suggestion[]> =>
  ask('complete-field', {state, address, value, isNew});

export function FormPanel(): JSX.Element {
  const shown = form.value;
  const panel = useRef<HTMLDivElement>(null);
  const focused = useRef(0);
  useLayoutEffect(() => {
    if (typeof shown === 'object' && shown.transition && shown.transition === choice.peek().transition && focused.current !== newArrows.count) {
      focused.current = newArrows.count;
      setTimeout(() => panel.current?.querySelector('input')?.focus());
    }
  });
  if (typeof shown !== 'object') return <p class="empty">{shown ?? 'Reading…'}</p>;
  const isTop = !shown.state && !shown.transition;
  const key = `${shown.state} ${shown.transition ? String(shown.sections[0]?.address[1]) : ''}`;
  return (
    <div id="form" ref={panel}>
      <header>
        {!isTop && <button class="link" onClick={() => choose(shown.transition ? shown.state : '')}>‹ {shown.transition && shown.state ? ownName(shown.state) : 'The machine'}</button>}
        <h2>{shown.title}{shown.isInitial && <span class="badge">initial</span>}</h2>
        {shown.from && <p class="from">From {shown.from}</p>}
        <div class="buttons">
          {!shown.transition && <>
            {!isTop && <button title="F2" onClick={() => rename(shown.state)}>Rename</button>}
            <button onClick={() => addState(shown.state)}>{isTop ? 'Add a state' : 'Add inside'}</button>
            {!isTop && <button title="M" onClick={() => askParent(shown.state)}>Move</button>}
            {!isTop && !shown.isInitial && <button title="I" onClick={() => tryEdit('initial', {state: shown.state})}>Make initial</button>}
          </>}
          {!isTop && <button class="danger" title="Delete" onClick={deleteChosen}>Delete</button>}
        </div>
      </header>
      {shown.sections.map(section => <SectionView key={key + section.title} state={shown.state} section={section} />)}
    </div>
  );
}

function SectionView({state, section}: {state: string; section: Section}): JSX.Element {
  const {title, kind, fields, address} = section;
  const rows = fields.map((field, i) => kind === 'transitions'
    ? <TransitionRow key={i} state={state} field={field} index={i} all={fields} />
    : <FieldRow key={field.address.join()} state={state} field={field} kind={kind} />);
  if (!title) return <section class="fields">{rows}</section>;
  const add = async (text: string): Promise<void> => {
    const [, name, value] = /^\s*([^:=\s]+)\s*[:=]\s*(\S.*)$/.exec(text) ?? [];
    if (kind === 'list') await change('add', {state, address, value: text});
    else if (name) await change('declare', {state, address: [...address, name], value});
    else throw new Error(`Write a name, a colon and its value, as in ${HINTS[title] ?? ''}.`);
  };
  const suggest = async (text: string): Promise<Suggestion[]> => {
    const [head = '', name = ''] = /^\s*([^:=\s]+)\s*[:=]\s*/.exec(text) ?? [];
    if (kind === 'list') return completion(state, address, true)(text);
    return name ? (await completion(state, [...address, name])(text.slice(head.length))).map(item => ({...item, from: item.from + head.length})) : [];
  };
  const isUsual = ['transitions', 'do', ...(state ? ['enter', 'tick', 'exit'] : ['params', 'triggers', 'timers', 'conditions'])].includes(title);
  return (
    <details class="fields" data-section={title} open={fields.some(field => field.text) || (isUsual && (state !== '' || title !== 'transitions'))}>
      <summary title={section.help}>{title === 'transitions' && !state ? 'transitions from any state' : title}</summary>
      {rows}
      {kind === 'transitions' && <button class="add" title="T" onClick={() => askTarget(state)}>+ Arrow</button>}
      {kind === 'timers' && <button class="add" onClick={() => addTimer(state)}>+ Timer</button>}
      {(kind === 'list' || kind === 'names') &&
        <div class="row new"><Field label={`Add to ${title}`} name={`new-${title}`} value="" placeholder={`+ ${HINTS[title] ?? 'an action'}`} commit={add} suggest={suggest} /></div>}
    </details>
  );
}

function addTimer(state: string): void {
  const input = (name: string, label: string, hint: string): JSX.Element =>
    <label>{label} <input type="text" name={name} placeholder={hint} required={name !== 'start'} autocomplete="off" spellcheck={false} /></label>;
  pose({
    title: 'A new timer',
    body: <>{input('name', 'Name', 'coyote')}{input('start', 'Starts while', 'grounded, or empty for the action start(name)')}{input('lasts', 'Lasts', '0.1s')}</>,
    actions: [['Add', ({name = '', start, lasts}) => change('declare', {state, address: ['timers', name.trim()], value: {start, lasts}})]],
  });
}

function FieldRow({state, field, kind}: {state: string; field: FormField; kind: Section['kind']}): JSX.Element {
  const {address, label, text, from} = field;
  const set = (value: string, at = address): Promise<unknown> => whereTo(from, there => change('set', {state, address: at, value, there}));
  const isFirstOfTimer = kind === 'timers' && label === 'start';
  const remover = (at: Address, what: string): JSX.Element =>
    <button class="icon" aria-label={`Remove ${what}`} title="Remove" onClick={() => void set('', at).catch(complain)}>×</button>;
  return <>
    {isFirstOfTimer && <div class="row"><strong>{address[1]}</strong>{remover(address.slice(0, 2), String(address[1]))}</div>}
    <div class={kind === 'timers' ? 'row inner' : 'row'}>
      {label && <span class="label" title={field.help}>{label}</span>}
      {kind === 'keys' && FLAGS.includes(label)
        ? <input type="checkbox" name={label} aria-label={label} checked={/^(true|yes|on)$/i.test(text)}
          onChange={event => void set(event.currentTarget.checked ? 'true' : from ? 'false' : '').catch(complain)} />
        : <Field label={address.join(' ')} name={kind === 'keys' ? label : address.join('.')} value={text} placeholder={kind === 'keys' ? HINTS[label] : ''}
          commit={set} suggest={completion(state, address)} />}
      {(kind === 'list' || kind === 'names') && remover(address, label || text)}
    </div>
    {from && <p class="from">from {from}</p>}
  </>;
}

function TransitionRow({state, field, index, all}: {state: string; field: FormField; index: number; all: FormField[]}): JSX.Element {
  const move = (to: number): void => void whereTo(field.from || (all[to]?.from ?? ''), there => change('reorder', {state, from: index, to, there})).catch(complain);
  return <>
    <div class="row">
      <span class="priority">{index + 1}</span>
      <button class="link grow" onClick={() => choose(state, field.transition)}>→ {field.label || field.text}</button>
      <button class="icon" aria-label="Try it earlier" title="Try it earlier" disabled={index === 0} onClick={() => move(index - 1)}>↑</button>
      <button class="icon" aria-label="Try it later" title="Try it later" disabled={index === all.length - 1} onClick={() => move(index + 1)}>↓</button>
    </div>
    {field.from && <p class="from">from {field.from}</p>}
  </>;
}
