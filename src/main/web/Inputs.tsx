// With no game, the user gives the answers and sends the triggers.
import {signal} from '@preact/signals';
import type {JSX} from 'preact';
import {Field} from './Field';
import {download} from './files';
import {fileName} from './names';
import type {Button, Switch} from './protocol';
import {inTurn, known, request} from './server';
import {detail, give, isPast} from './time';
import {complain, say} from './toast';

/** What was typed for triggers' fields, by the trigger and then the field. */
const typed = signal<Record<string, Record<string, string>>>({});

export function send(trigger: Button | undefined): void {
  const given = Object.entries(typed.value[trigger?.name ?? ''] ?? {}).filter(([name]) => trigger?.fields.some(field => field.name === name));
  if (trigger) give('send', {name: trigger.name, fields: Object.fromEntries(given)}).catch(complain);
}

async function saveScenario(): Promise<void> {
  const text = await inTurn(async () => (await request('scenario', {params: 'file'})).text());
  download(`${fileName(known.definition.value?.file ?? '').replace(/\.\w+$/, '')}-played.test.yaml`, text);
  say(/^# Warning: (.*)/.exec(text)?.[1] ?? 'Put it beside the definition.');
}

export function Inputs(): JSX.Element | null {
  const inputs = known.inputs.value;
  if (!inputs) return null;
  const answers = (isPast.value ? detail.value?.view?.switches : undefined) ?? inputs.answers;
  return (
    <section id="inputs">
      <header><h2>Inputs</h2><button id="scenario" class="link" onClick={() => void saveScenario().catch(complain)}>Save as scenario</button></header>
      <div class="scrolls">
        <div id="triggers">{inputs.triggers.map((trigger, i) => <Trigger key={trigger.name} trigger={trigger} number={i + 1} />)}</div>
        {answers.map(answer => <Answer key={answer.name} answer={answer} />)}
        <ul id="sends" class="lines dim">{inputs.sends.map((line, i) => <li key={i}>{line}</li>)}</ul>
        {!answers.length && !inputs.triggers.length && <p class="empty">Triggers, and whatever a condition asks the game, appear here.</p>}
      </div>
    </section>
  );
}

interface ControlProps { name: string; label: string; value: string; isFlag: boolean; choices: string[]; set: (value: string) => Promise<void> | void }

function Control({name, label, value, isFlag, choices, set}: ControlProps): JSX.Element {
  const change = (next: string): void => void Promise.resolve(set(next)).catch(complain);
  if (isFlag) return <label class="check"><input type="checkbox" name={name} checked={value === 'true'} onChange={event => change(String(event.currentTarget.checked))} /> {label}</label>;
  return (
    <div class="row"><span class="label">{label}</span>
      {choices.length
        ? <select name={name} aria-label={name} value={value} onChange={event => change(event.currentTarget.value)}>{choices.map(each => <option key={each} value={each}>{each}</option>)}</select>
        : <Field label={name} name={name} value={value} leaves commit={set} />}
    </div>
  );
}

const Answer = ({answer: {name, kind, value, choices}}: {answer: Switch}): JSX.Element =>
  <Control name={name} label={name} value={value} isFlag={kind === 'predicate'} choices={choices} set={next => give('answer', {name, value: next})} />;

function Trigger({trigger, number}: {trigger: Button; number: number}): JSX.Element {
  const own = typed.value[trigger.name] ?? {};
  return (
    <div class={trigger.fields.length ? 'trigger with-fields' : 'trigger'}>
      <button name={trigger.name} class={trigger.waiting && !isPast.value ? 'waiting' : ''} onClick={() => send(trigger)}>{number < 10 && <kbd>{number}</kbd>} {trigger.name}</button>
      {trigger.fields.map(({name, type, value, words}) => (
        <Control key={name} name={`${trigger.name}.${name}`} label={name} value={own[name] ?? value} isFlag={type === 'boolean'} choices={words}
          set={next => void (typed.value = {...typed.value, [trigger.name]: {...own, [name]: next}})} />
      ))}
    </div>
  );
}
