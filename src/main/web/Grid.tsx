// A sheet, edited a cell at a time.
import type {JSX} from 'preact';
import {useEffect, useRef, useState} from 'preact/hooks';
import {choice, chooseAt, sought} from './choice';
import {edit, tryEdit} from './edits';
import {Field} from './Field';
import {ask, buffers} from './files';
import type {Cell} from './protocol';
import {known} from './server';
import {messageOf} from './toast';

const PAGE = 100;

export function Grid({file}: {file: string}): JSX.Element {
  const text = buffers.value[file]?.text;
  const [rows, setRows] = useState<Cell[][] | string>([]);
  const [shown, setShown] = useState(PAGE);
  const table = useRef<HTMLTableElement>(null);
  const read = async (): Promise<void> => {
    const asked = buffers.peek()[file]?.text;
    const answer = await ask<Cell[][]>('grid', {file}).catch(messageOf);
    if (asked === buffers.peek()[file]?.text) setRows(answer);
  };
  useEffect(() => void read(), [text]);

  const cellAt = (row: number, column: number): HTMLInputElement | null | undefined => table.current?.rows[row]?.querySelectorAll('input')[column];
  const place = sought.value;
  useEffect(() => {
    const row = place?.file === file && typeof rows !== 'string' ? rows.findLastIndex(cells => (cells[0]?.from ?? 0) <= place.from) : -1;
    if (row >= shown) setShown(row + PAGE);
    else if (row >= 0 && place && typeof rows !== 'string') {
      cellAt(row, rows[row]?.findLastIndex(cell => cell.from <= place.from) ?? 0)?.focus();
      sought.value = undefined;
    }
  });

  if (typeof rows === 'string') return <p class="empty error">{rows} Show it as text to mend that.</p>;
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0) + 1;
  const columns = Array.from({length: width}, (_, i) => i);
  const isComment = (cells: Cell[]): boolean => cells.find(cell => cell.text)?.text.startsWith('#') ?? false;
  const visible = rows.length > shown ? rows.slice(0, shown) : [...rows, []];
  const sizes = columns.map(i => Math.min(28, Math.max(4, ...visible.filter(cells => !isComment(cells) && cells.length > 1).map(cells => cells[i]?.text.length ?? 0))));
  const header = rows.findIndex(cells => !isComment(cells) && cells.length > 1);
  const problems = known.problems.value?.filter(problem => problem.file === file) ?? [];
  const chosen = known.written.value?.places.find(each => each.file === file && each.state === choice.value.state);

  const onKeyDown = (event: KeyboardEvent, row: number, column: number): void => {
    const step = {ArrowUp: -1, ArrowDown: 1, Enter: 1}[event.key];
    if (step) cellAt(row + step, column)?.focus();
  };

  return (
    <div class="grid">
      <table ref={table}><tbody>
        {visible.map((cells, row) => (
          <tr key={row} class={`${row === header ? 'head' : ''} ${isComment(cells) ? 'comment' : ''} ${cells.some(cell => cell.from === chosen?.from) ? 'chosen' : ''}`}>
            {columns.slice(0, isComment(cells) && cells.length === 1 ? 1 : width).map((column, _, all) => {
              const cell = cells[column];
              const problem = cell && problems.find(each => cell.from <= each.from && each.from <= cell.to);
              return (
                <td key={column} colSpan={all.length === 1 ? width : 1} class={problem?.severity} title={problem && `${problem.message}. ${problem.remedy}`} style={{minWidth: `${(sizes[column] ?? 4) + 2}ch`}}
                  onKeyDownCapture={event => onKeyDown(event, row, column)} onClick={() => cells[0] && chooseAt(file, cells[0].from)}>
                  <Field label={`Row ${row + 1}, ${rows[header]?.[column]?.text ?? `column ${column + 1}`}`} value={cell?.text ?? ''} placeholder={cells.length || column ? '' : '+ row'}
                    commit={value => edit('cell', {file, row, column, value}).then(read)} />
                </td>
              );
            })}
            <td>{cells.length > 0 && <button class="icon" tabIndex={-1} aria-label={`Remove row ${row + 1}`} onClick={() => tryEdit('remove-row', {file, row})}>×</button>}</td>
          </tr>
        ))}
      </tbody></table>
      {rows.length > shown && <button onClick={() => setShown(shown + 5 * PAGE)}>Show more of the {rows.length} rows</button>}
    </div>
  );
}
