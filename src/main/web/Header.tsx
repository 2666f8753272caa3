import {signal} from '@preact/signals';
import type {JSX} from 'preact';
import {isEditor} from './choice';
import {ask, redo, redoable, save, undo, undoable, unsaved} from './files';
import {showKeys} from './keys';
import {count, fileName} from './names';
import {known, machine, offline} from './server';
import {chosen, forward, frame, go, heard, isPast, isPlaying, last, mode, restart, togglePlay} from './time';
import {complain} from './toast';

const SILENT_MILLISECONDS = 1500;

const now = signal(0);
setInterval(() => (now.value = performance.now()), 500);

const ICONS = {
  restart: 'M3 3h2v10H3zM13 3v10L6 8z', back: 'M11 3v10L4 8z', play: 'M4 2l10 6-10 6z', pause: 'M4 3h3v10H4zM9 3h3v10H9z', step: 'M3 3l7 5-7 5zM11 3h2v10h-2z',
  undo: 'M6 2v3h3a5 5 0 010 10H6v-2h3a3 3 0 000-6H6v3L1 6z', redo: 'M10 2v3H7a5 5 0 000 10h3v-2H7a3 3 0 010-6h3v3l5-4z',
};

function Tool({id, icon = id, label, run, disabled}: {id: keyof typeof ICONS; icon?: keyof typeof ICONS; label: string; run: () => void; disabled?: boolean}): JSX.Element {
  return <button id={id} class="tool" title={label} aria-label={label} disabled={disabled} onClick={run}><svg viewBox="0 0 16 16"><path d={ICONS[icon]} /></svg></button>;
}

function status(): string {
  const session = known.session.value;
  if (offline.value) return 'Disconnected';
  if (!session) return 'Connecting';
  const isGame = !isEditor.value && session.mode !== 'recording';
  const words = [
    isPast.value && `${count(last.value - chosen.value, 'tick')} back`,
    isGame && session.paused && 'Game paused',
    !isPlaying.value && frame.value?.hit,
  ].filter(Boolean);
  if (words.length) return words.join(', ');
  if (session.mode === 'none') return isEditor.value ? '' : 'There is no machine yet';
  if (isGame && !session.gone && now.value - heard.value > SILENT_MILLISECONDS) return 'Nothing has ticked lately';
  return session.gone ? 'Removed' : isPlaying.value ? 'Playing' : 'Paused';
}

export function Header({browse}: {browse: () => void}): JSX.Element {
  const outline = known.definition.value;
  const title = isEditor.value ? fileName(known.written.value?.file ?? '') : machine.value;
  document.title = `${unsaved.value.length ? '● ' : ''}${title ? `${title} · ` : ''}Stance`;
  return (
    <div id="bar">
      <div class="side">
        <strong class="brand">Stance</strong>
        {isEditor.value ? <button id="machine" title="The folder’s files" onClick={browse}>{title || 'Files'} ▾</button> : <span id="machine">{title}</span>}
        {mode.value === 'sandbox' && outline && outline.variants.length > 0 && (
          <select id="variant" aria-label="Variant" value={outline.variant} onChange={event => void ask('variant', {name: event.currentTarget.value}).catch(complain)}>
            {['', ...outline.variants].map(name => <option key={name} value={name}>{name || 'No variant'}</option>)}
          </select>
        )}
        {mode.value !== 'sandbox' && outline?.variant && <span class="badge">{outline.variant}</span>}
        {isEditor.value && <>
          <Tool id="undo" label="Undo (Ctrl+Z)" run={undo} disabled={!undoable.value.length} />
          <Tool id="redo" label="Redo (Ctrl+Shift+Z)" run={redo} disabled={!redoable.value.length} />
          <button id="save" class={unsaved.value.length ? 'primary' : ''} title="Ctrl+S" onClick={() => void save()}>{unsaved.value.length ? 'Save' : 'Saved'}</button>
        </>}
      </div>
      {(!isEditor.value || outline) && <Transport />}
      <button id="help" class="tool" title="Keys" aria-label="Keys" onClick={showKeys}>?</button>
    </div>
  );
}

function Transport(): JSX.Element {
  return (
    <div class="side transport">
      {mode.value === 'sandbox' && <Tool id="restart" label="Restart" run={restart} />}
      <Tool id="back" label="One tick back (Left)" run={() => go(chosen.value - 1)} />
      <Tool id="play" icon={isPlaying.value ? 'pause' : 'play'} label={isPlaying.value ? 'Pause (Space)' : 'Play (Space)'} run={togglePlay} />
      <Tool id="step" label="One tick on (Right)" run={forward} />
      <strong id="tick">{frame.value && `Tick ${frame.value.tick}`}</strong>
      <span id="status" class="dim">{status()}</span>
      {isPast.value && <button id="latest" title="End" onClick={() => go(Infinity)}>Latest</button>}
    </div>
  );
}
