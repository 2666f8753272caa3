import { byId, el, quiet } from './dom.js';
import { fileName } from './names.js';

/** @param {Problem[]} problems */
export function showProblems(problems) {
  byId('problems-section').hidden = !problems.length;
  byId('problems').replaceChildren(...problems.map(card));
}

/** @param {Problem} problem */
function card({ severity, code, file, line, message, sourceLine, caret, remedy }) {
  const indent = Math.min(caret, sourceLine.length - sourceLine.trimStart().length);
  const source = sourceLine.slice(indent).replaceAll('\t', ' ');
  return el(
    'div',
    { className: `problem ${severity}` },
    el('p', {}, el('b', {}, `${severity}: `), message),
    el('p', { className: 'quiet', title: file }, `${fileName(file)}:${line} \u00b7 ${code}`),
    el('pre', {}, `${source}\n${' '.repeat(caret - indent)}^`),
    quiet(remedy),
  );
}
