import type {JSX} from 'preact';
import {useState} from 'preact/hooks';
import {isEditor} from './choice';
import {edit} from './edits';
import {Field} from './Field';
import {unsaved} from './files';
import {ownName, parentOf} from './names';
import type {Param} from './protocol';
import {attempt, command, known, slide} from './server';
import {detail, isPast, mode} from './time';
import {complain} from './toast';

const NUMBER = /^([-+]?(?:\d+\.?\d*|\.\d+))(\s*(?:s|ms|ticks?))?$/;

/** With unsaved edits the values go into those, since the disk has other text than the machine. */
function write(): void {
  if (isEditor.value && known.written.value?.sources.some(file => unsaved.value.includes(file))) edit('write-params', {}).catch(complain);
  else command('write');
}

export function Params(): JSX.Element | null {
  const {params: latest = [], fixed = true} = known.params.value ?? {};
  const then = (isPast.value && mode.value === 'game') || fixed ? detail.value?.view : undefined;
  const params = then?.params ?? latest;
  if (!params.length) return null;
  const owners = [...new Set(params.map(param => parentOf(param.name)))];
  const rows = (owner: string): JSX.Element[] => params.filter(param => parentOf(param.name) === owner).map(param => <Row key={param.name} param={param} disabled={fixed} />);
  return (
    <section id="params">
      <header>
        <h2>Params</h2>
        <span id="params-when" class="dim">{then ? `As in tick ${then.tick}` : ''}</span>
        {!fixed && <>
          <button id="revert" disabled={!latest.some(param => param.by === 'page')} onClick={() => command('revert')}>Revert</button>
          <button id="write" onClick={write}>Write to file</button>
        </>}
      </header>
      <div class="scrolls">
        {owners.map(owner => (owner ? <details key={owner} open={owners.length < 6}><summary title={owner}>{owner.split('.').slice(-2).join('.')}</summary>{rows(owner)}</details> : rows(owner)))}
      </div>
    </section>
  );
}

function Row({param: {name, type, text, saved, value, by, from}, disabled}: {param: Param; disabled: boolean}): JSX.Element {
  const [sliding, setSliding] = useState<string>();
  const [, digits = '', unit = ''] = NUMBER.exec(saved) ?? [];
  const [, nowDigits, nowUnit = ''] = NUMBER.exec(sliding ?? text) ?? [];
  const size = Math.abs(Number(digits)) || 1;
  const isWhole = !digits.includes('.') && (size >= 2 || unit.includes('tick'));
  const step = isWhole ? 1 : Math.min(10 ** Math.floor(Math.log10(size) - 1), 10 ** -(digits.split('.')[1]?.length ?? 0));
  const hasSlider = digits && nowDigits && nowUnit.trim().replace('ticks', 'tick') === unit.trim().replace('ticks', 'tick');
  const withUnit = (typed: string): string => (/^[-+]?[\d.]+$/.test(typed.trim()) ? typed.trim() + unit.replace(/tick$/, 'ticks') : typed);
  return (
    <div class={by === 'page' ? 'param changed' : 'param'} data-param={name}>
      <span class="label" title={`${name}${from && `, from ${from}`}`}>{ownName(name)}{by === 'game' && <span class="dim"> (game)</span>}{type === 'number' && !nowDigits && <span class="dim"> = {value}</span>}</span>
      {hasSlider && <input type="range" aria-label={name} disabled={disabled} step={step} min={Math.min(Number(nowDigits), Number(digits) < 0 ? -3 * size : 0)}
        max={Math.max(Number(nowDigits), Number((3 * size).toPrecision(6)))} value={nowDigits}
        onInput={event => {
          setSliding(withUnit(event.currentTarget.value));
          slide(name, withUnit(event.currentTarget.value));
        }}
        onBlur={() => setTimeout(() => setSliding(undefined), 300)} />}
      {type === 'boolean' && /^(true|false|yes|no|on|off)$/i.test(text)
        ? <input type="checkbox" aria-label={name} disabled={disabled} checked={value === 'true'} onChange={event => command('tune', {name, value: String(event.currentTarget.checked)})} />
        : <Field label={name} value={sliding ?? text} disabled={disabled} leaves commit={typed => attempt('tune', {name, value: withUnit(typed)})} />}
    </div>
  );
}
