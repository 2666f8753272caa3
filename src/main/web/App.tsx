import {signal, useSignalEffect} from '@preact/signals';
import type {JSX} from 'preact';
import {recall, remember} from './address';
import {Breakpoints} from './Breakpoints';
import {Checks, isBad} from './Checks';
import {isEditor, showsSource, tab} from './choice';
import {Diagram} from './Diagram';
import {Dialog} from './Dialog';
import {FormPanel} from './Form';
import {Header} from './Header';
import {Inputs} from './Inputs';
import {MachineList, FolderBrowser} from './Machines';
import {Notices} from './Notices';
import {Params} from './Params';
import {follow} from './pointer';
import {known, machine} from './server';
import {Source} from './Source';
import {Tick} from './Tick';
import {Timeline} from './Timeline';
import {toast} from './toast';

const browsing = signal(false);

/** Gives a pane a size in pixels, or its usual one for 0. */
function resize(pane: string, size: number): void {
  if (size) document.documentElement.style.setProperty(`--${pane}`, `${size}px`);
  else document.documentElement.style.removeProperty(`--${pane}`);
  remember(pane, size ? String(size) : '');
}

['left', 'right', 'dock'].forEach(pane => resize(pane, Number(recall(pane))));

/** The edge of a pane, which grows in the direction of a sign. */
function Edge({pane, sign}: {pane: string; sign: 1 | -1}): JSX.Element {
  const isUpright = pane !== 'dock';
  const size = (): number => document.getElementById(pane)?.getBoundingClientRect()[isUpright ? 'width' : 'height'] ?? 0;
  const set = (pixels: number): void => resize(pane, Math.round(Math.max(60, Math.min(pixels, 0.75 * (isUpright ? innerWidth : innerHeight)))));
  const onPointerDown = (down: PointerEvent): void => {
    const from = size();
    down.preventDefault();
    follow(event => set(from + sign * (isUpright ? event.clientX - down.clientX : event.clientY - down.clientY)));
  };
  const onKeyDown = ({key}: KeyboardEvent): void => {
    const step = {ArrowLeft: -24, ArrowUp: -24, ArrowRight: 24, ArrowDown: 24}[key];
    if (step) set(size() + sign * step);
  };
  return <div id={`${pane}-bar`} role="separator" tabIndex={0} aria-label="Resize" aria-orientation={isUpright ? 'vertical' : 'horizontal'}
    onPointerDown={onPointerDown} onKeyDown={onKeyDown} onDblClick={() => resize(pane, 0)} />;
}

function Side(): JSX.Element {
  const faults = (known.problems.value?.length ?? 0) + (known.verdicts.value?.items.filter(isBad).length ?? 0);
  const button = (name: typeof tab.value, label: string): JSX.Element => (
    <button id={`tab-${name}`} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>{label}{name === 'checks' && faults > 0 && <span class="badge bad">{faults}</span>}</button>
  );
  return (
    <aside id="right">
      <nav class="tabs" aria-label="Panels">{button('play', 'Play')}{isEditor.value && button('edit', 'Edit')}{button('checks', isEditor.value ? 'Checks' : 'Problems')}</nav>
      {tab.value === 'play' && <Breakpoints />}
      <div key={tab.value} class="scrolls grow">{tab.value === 'play' ? <Tick /> : tab.value === 'edit' ? <FormPanel /> : <Checks />}</div>
      {tab.value === 'play' && <Params key={machine.value} />}
    </aside>
  );
}

function Workbench(): JSX.Element {
  const hasLeft = isEditor.value ? showsSource.value : (known.crowd.value?.length ?? 0) > 1 || (known.crowd.value?.length === 1 && known.session.value?.mode === 'none');
  return (
    <main id="bench" class={isEditor.value ? 'editing' : ''}>
      <div class="work">
        <div class="upper">
          {hasLeft && <><div id="left">{isEditor.value ? <Source /> : <MachineList />}</div><Edge pane="left" sign={1} /></>}
          <Diagram />
        </div>
        <Edge pane="dock" sign={-1} />
        <div id="dock"><Inputs /><Timeline /></div>
      </div>
      <Edge pane="right" sign={-1} />
      <Side />
    </main>
  );
}

export function App(): JSX.Element {
  useSignalEffect(() => {
    void machine.value;
    browsing.value = false;
  });
  const showsLibrary = isEditor.value && (browsing.value || !machine.value);
  return <>
    <header><Header browse={() => (browsing.value = !browsing.value)} /><Notices /></header>
    {showsLibrary ? <FolderBrowser done={() => (browsing.value = false)} /> : known.session.value && <Workbench />}
    <div id="toast" role="status" class={toast.value?.bad ? 'bad' : ''}>{toast.value?.text}</div>
    <Dialog />
  </>;
}
