// Why the chosen tick went as it did: what decided it first, and the rest folded.
import type {ComponentChildren, JSX} from 'preact';
import {choose, isEditor} from './choice';
import {count, ownName} from './names';
import type {Part, TickView, Try} from './protocol';
import {known} from './server';
import {chosen, detail, frame, ticks} from './time';

export function Tick(): JSX.Element {
  const shown = detail.value;
  const difference = known.inputs.value?.differences.find(({from, to}) => from <= chosen.value && chosen.value <= to);
  return (
    <div id="explanation">
      {chosen.value >= 0 && chosen.value < ticks.value.first
        ? <p class="empty">That tick is no longer kept.</p>
        : shown?.error
          ? <p class="empty">Tick {frame.value?.tick} cannot be explained. {shown.error}</p>
          : shown?.view ? <>{difference && <p class="callout differs">Before the change: {difference.was}</p>}<Explanation view={shown.view} /></> : <p class="empty">Nothing has ticked.</p>}
    </div>
  );
}

/** A false transition is worth seeing if a part of it held, since it then came close. */
const cameClose = (each: Try): boolean => each.outcome === 'false' && (!each.parts.length || each.parts.some(part => part.mark === 'yes' || part.parts.some(inner => inner.mark === 'yes')));

function Explanation({view}: {view: TickView}): JSX.Element {
  const tries = view.transitions.filter(each => !each.early);
  const decided = tries.filter(each => each.outcome === 'taken' || each.outcome === 'held');
  const failed = tries.filter(each => each.outcome === 'false').sort((a, b) => Number(cameClose(b)) - Number(cameClose(a)));
  const skipped = view.transitions.filter(each => each.outcome === 'not tried');
  const sent = view.deliveries.length ? [...view.deliveries, ...view.triggers.filter(name => !view.deliveries.some(send => send.split('(')[0] === name))] : view.triggers;
  const lines = (items: string[]): JSX.Element => <ul class="lines">{items.map((item, i) => <li key={i}>{item}</li>)}</ul>;
  return <>
    {view.failure && <p class="callout bad">{view.failure}</p>}
    {view.mark && <p class="callout">Just before: {view.mark}</p>}
    {view.edited && <p class="callout">The file has been edited since this tick.</p>}
    {view.pauses.map(pause => <p key={pause} class="callout frozen">{pause}</p>)}
    {!view.seen && <p class="empty">The machine stood so, and no tick that was seen led here.</p>}
    {sent.length > 0 && <p class="fact"><span class="dim">Sent</span> <code>{sent.join(', ')}</code></p>}
    {decided.map((each, i) => <Attempt key={i} attempt={each} />)}
    {view.actions.length > 0 && <p class="fact"><span class="dim">Ran</span> <code>{view.actions.join(', ')}</code></p>}
    {view.seen && view.tick === 0 && !decided.length && <p class="empty">The start. Give some inputs, and step.</p>}
    <Fold title="did not hold" size={failed.length} noun="transition" open={!decided.length}>{failed.map((each, i) => <Attempt key={i} attempt={each} />)}</Fold>
    <Fold title="not tried" size={skipped.length} noun="transition">{skipped.map((each, i) => <Attempt key={i} attempt={each} />)}</Fold>
    <Fold size={view.timers.length} noun="timer"><Parts parts={[...view.timers].sort((a, b) => b.mark.length - a.mark.length)} /></Fold>
    <Fold size={view.vars.length} noun="var" open>{lines(view.vars)}</Fold>
    <Fold title="waiting" size={view.waiting.length} noun="send" open>{lines(view.waiting)}</Fold>
    <Fold title="from the game" size={view.answers.length} noun="answer">{lines(view.answers)}</Fold>
  </>;
}

function Fold({title = '', size, noun, open, children}: {title?: string; size: number; noun: string; open?: boolean; children: ComponentChildren}): JSX.Element {
  return <details open={open} hidden={!size}><summary>{count(size, noun)} {title}</summary>{children}</details>;
}

function Attempt({attempt: {key, state, target, guard, place, outcome, reason, parts}}: {attempt: Try}): JSX.Element {
  const heading = `${ownName(state)} ${target}`;
  return (
    <div class={`attempt ${outcome.replace(' ', '-')}`}>
      <h3 title={`${state}, at ${place}`}>
        {isEditor.value && key ? <button class="link" onClick={() => choose(state === 'any state' ? '' : state, key)}>{heading}</button> : <span>{heading}</span>}
        <span class="badge">{outcome}</span>
      </h3>
      {!parts.length && guard && <code class="dim">{guard}</code>}
      <Parts parts={parts} />
      {reason && <p class="reason">{reason}</p>}
    </div>
  );
}

function Parts({parts}: {parts: Part[]}): JSX.Element | null {
  return !parts.length ? null : (
    <ul class="parts">{parts.map(({text, words, mark, parts: inner}, i) => (
      <li key={i} class={mark}><code>{text}</code>{words && <span class="dim">: {words}</span>}<Parts parts={inner} /></li>
    ))}</ul>
  );
}
