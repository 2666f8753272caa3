// Problems, scenarios and rules.
import {signal} from '@preact/signals';
import type {JSX} from 'preact';
import {useState} from 'preact/hooks';
import {isEditor, open, reveal, tab} from './choice';
import {pose} from './Dialog';
import {edit} from './edits';
import {ask, save, shownFile, unsaved} from './files';
import {fileName} from './names';
import type {Problem, Verdict} from './protocol';
import {known} from './server';
import {complain} from './toast';

/** The name of the scenario or the rule whose play is shown. */
export const shownPlay = signal('');

export const isBad = ({verdict}: Verdict): boolean => ['failed', 'broken', 'error', 'undecided'].includes(verdict);

/** Each form of a rule: its words, and its keys with an example of each. A key in brackets may be left out. */
const FORMS: [string, [string, string][]][] = [
  ['It never happens that…', [['never', 'in(Jump) and in(Dead)']]],
  ['It always holds that…', [['always', 'health <= max_health']]],
  ['After one thing, never another', [['after', 'did(impulse)'], ['never', 'did(impulse)'], ['(until)', 'grounded'], ['(for)', '12 ticks']]],
  ['One thing leads to another in time', [['whenever', 'in(Stunned)'], ['then', 'in(Idle)'], ['within', '0.5s'], ['(unless)', 'in(Dead)']]],
  ['It can always get to…', [['can_always_reach', 'in(Ground)'], ['(unless)', 'in(Dead)']]],
  ['It can happen that…', [['can_happen', 'in(Jump)']]],
];

function RuleFields(): JSX.Element {
  const [form, setForm] = useState(0);
  return <>
    <label>Name <input type="text" name="name" required autocomplete="off" placeholder="no double jump" /></label>
    <label>Form <select onChange={event => setForm(event.currentTarget.selectedIndex)}>{FORMS.map(([words]) => <option key={words}>{words}</option>)}</select></label>
    {FORMS[form]?.[1].map(([key, example]) => (
      <label key={key}>{key} <input type="text" class="code" name={key.replace(/[()]/g, '')} required={!key.startsWith('(')} placeholder={example} autocomplete="off" spellcheck={false} /></label>
    ))}
  </>;
}

function addRule(): void {
  pose({
    title: 'A new rule',
    body: <RuleFields />,
    actions: [['Prove', async value => {
      const before = unsaved.value;
      const files = Object.keys((await edit('add-rule', {value})).texts);
      shownFile.value = files[0] ?? shownFile.value;
      // Edits that were already there are the user's to save. A save starts a run by itself.
      const ours = files.filter(file => !before.includes(file));
      await (ours.length ? save(ours) : ask('prove'));
    }]],
  });
}

async function show(verdict: Verdict, index: number): Promise<void> {
  reveal({file: verdict.file, from: verdict.offset, to: verdict.offset}, false);
  if (!verdict.hasPlay) return;
  const {machine} = await ask<{machine: string}>('show-play', {index, name: verdict.name});
  shownPlay.value = verdict.name;
  tab.value = 'play';
  open(machine);
}

export function Checks(): JSX.Element {
  const problems = known.problems.value ?? [];
  const {items = [], isDone = true} = known.verdicts.value ?? {};
  const list = (rules: boolean): JSX.Element[] => items.flatMap((verdict, index) => ({verdict, index})).filter(({verdict}) => verdict.isRule === rules)
    .sort((a, b) => Number(isBad(b.verdict)) - Number(isBad(a.verdict))).map(({verdict, index}) => (
      <li key={index} class={verdict.verdict}>
        <button class="item" title={verdict.hasPlay ? 'Put its play on the timeline' : verdict.notes[0]} onClick={() => void show(verdict, index).catch(complain)}>
          <span class="grow">{verdict.name}</span><span class="badge">{verdict.verdict}</span>
        </button>
        {verdict.notes.slice(isBad(verdict) ? 0 : 1).map((note, i) => <p key={i} class="dim">{note}</p>)}
      </li>
    ));
  return (
    <div id="checks">
      <h2>Problems</h2>
      <ul id="problems">{problems.map((problem, i) => <ProblemItem key={i} problem={problem} />)}</ul>
      {!problems.length && <p class="empty">None.</p>}
      {isEditor.value && <>
        <header><h2>Rules</h2><button id="add-rule" onClick={addRule}>+ Rule</button><button disabled={!isDone} onClick={() => void ask('prove').catch(complain)}>{isDone ? 'Run again' : 'Running…'}</button></header>
        {unsaved.value.length > 0 && <p class="note">Verdicts refresh when you save.</p>}
        <ul id="rules">{list(true)}</ul>
        {isDone && !items.some(item => item.isRule) && <p class="empty">A rule says what must hold in every play. Stance proves it, or shows a play that breaks it.</p>}
        <h2>Scenarios</h2>
        <ul id="scenarios">{list(false)}</ul>
        {isDone && items.every(item => item.isRule) && <p class="empty">Play something, and save it as a scenario.</p>}
      </>}
    </div>
  );
}

function ProblemItem({problem}: {problem: Problem}): JSX.Element {
  const place = `${fileName(problem.file)}:${problem.line}`;
  return (
    <li class={problem.severity}>
      {isEditor.value ? <button class="link" onClick={() => reveal(problem)}>{place}</button> : <strong>{place}</strong>} {problem.message}
      <pre>{problem.sourceLine.trim()}</pre>
      <p class="dim">{problem.remedy}</p>
    </li>
  );
}
