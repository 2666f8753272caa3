import { byId, el } from './dom.js';

export function showProblems(problems) {
  byId('problems-section').hidden = !problems.length;
  byId('problems').replaceChildren(...problems.map(card));
}

function card({ severity, code, file, line, message, sourceLine, caret, remedy }) {
  const indent = Math.min(caret, sourceLine.length - sourceLine.trimStart().length);
  const source = sourceLine.slice(indent).replaceAll('\t', ' ');
  return el(
    'div',
    { className: `problem ${severity}` },
    el('p', {}, el('b', {}, `${severity}: `), message),
    el('p', { className: 'quiet', title: file }, `${file.split(/[\\/]/).at(-1)}:${line} \u00b7 ${code}`),
    el('pre', {}, `${source}\n${' '.repeat(caret - indent)}^`),
    el('p', { className: 'quiet' }, remedy),
  );
}
