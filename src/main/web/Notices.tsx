// What the user must not miss, in a place that never scrolls.
import type {JSX} from 'preact';
import {shownPlay} from './Checks';
import {isEditor, open, reveal, tab} from './choice';
import {pose} from './Dialog';
import {buffers, download, entryOf, settle, unsaved} from './files';
import {fileName} from './names';
import {command, DISCONNECTED, known, machine, offline} from './server';

interface Notice { text: string; bad?: boolean; action?: [string, () => void] }

function Version({title, text, other}: {title: string; text: string; other: string}): JSX.Element {
  const shared = new Set(other.split('\n'));
  return <div><h3>{title}</h3><pre tabIndex={0}>{text.split('\n').map((line, i) => <div key={i} class={shared.has(line) ? '' : 'differs'}>{line || ' '}</div>)}</pre></div>;
}

function compare(file: string): void {
  const {text = '', theirs = ''} = buffers.value[file] ?? {};
  pose({
    title: `Two versions of ${fileName(file)}`,
    wide: true,
    body: <>
      <div class="versions"><Version title="Yours, unsaved" text={text} other={theirs} /><Version title="On the disk" text={theirs} other={text} /></div>
      <p class="dim">Whichever you take, Undo brings back the other.</p>
    </>,
    actions: [['Keep mine', () => settle(file, true)], ['Take the disk’s', () => settle(file, false)]],
  });
}

function ofFiles(): Notice[] {
  const error = known.problems.value?.find(({severity}) => severity === 'error');
  const notices: Notice[] = unsaved.value.filter(file => buffers.value[file]?.theirs !== undefined)
    .map(file => ({text: `${fileName(file)} has changed on the disk, and you have unsaved edits.`, bad: true, action: ['Compare', () => compare(file)]}));
  if (error) {
    const plays = known.definition.value ? ' The last good definition plays on.' : '';
    const show = (): void => {
      tab.value = 'checks';
      if (isEditor.value) reveal(error);
    };
    notices.push({text: `${fileName(error.file)}:${error.line}: ${error.message}.${plays}`, bad: true, action: ['Show', show]});
  }
  const own = entryOf(known.written.value?.file ?? '');
  if (machine.value === '(play)') notices.push({text: `This is the play of ${shownPlay.value ? `“${shownPlay.value}”` : 'a scenario'}.`, action: own && ['Back to your own', () => open(own.name)]});
  return notices;
}

function ofGame(): Notice[] {
  const session = known.session.value;
  if (!session) return [];
  const notices: Notice[] = session.warnings.map(text => ({text: `${text.charAt(0).toUpperCase()}${text.slice(1)}.`, bad: true}));
  if (session.gone) notices.push({text: `${session.machine} has been removed from the game. These are its last ticks.`});
  else if (session.mode === 'none' && session.machine && !isEditor.value) notices.push({text: `${session.machine} is not attached, and none of its ticks are kept.`});
  if (session.paused && (session.gone || session.mode === 'none') && !isEditor.value) notices.push({text: 'The game is paused.', action: ['Play on', () => command('play')]});
  for (const hit of isEditor.value || known.crowd.value?.length === 1 ? [] : session.hits) {
    notices.push({text: `The game paused because ${hit.machine} ${hit.why}.`, action: hit.machine === session.machine ? undefined : ['Show it', () => open(hit.machine)]});
  }
  return notices;
}

export function Notices(): JSX.Element {
  const rescue = (): void => unsaved.value.forEach(file => download(fileName(file), buffers.value[file]?.text ?? ''));
  const lost: Notice = unsaved.value.length
    ? {text: `${DISCONNECTED} Your unsaved edits are kept in this browser.`, bad: true, action: ['Download them', rescue]}
    : {text: DISCONNECTED, bad: true};
  return (
    <div id="notices" role="status">
      {(offline.value ? [lost] : [...ofFiles(), ...ofGame()]).map(({text, bad, action}, i) => (
        <p key={i} class={bad ? 'bad' : ''}><span>{text}</span>{action && <button onClick={action[1]}>{action[0]}</button>}</p>
      ))}
    </div>
  );
}
