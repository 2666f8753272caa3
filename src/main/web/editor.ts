// The text editor, with the language server's help.
import {acceptCompletion, autocompletion, type CompletionContext, type CompletionResult} from '@codemirror/autocomplete';
import {defaultKeymap, indentWithTab} from '@codemirror/commands';
import {yaml} from '@codemirror/lang-yaml';
import {bracketMatching, HighlightStyle, syntaxHighlighting} from '@codemirror/language';
import {lintKeymap, setDiagnostics} from '@codemirror/lint';
import {searchKeymap} from '@codemirror/search';
import {Annotation, EditorState, StateEffect, StateField} from '@codemirror/state';
import {Decoration, EditorView, hoverTooltip, keymap, lineNumbers, type DecorationSet, type Tooltip} from '@codemirror/view';
import {tags} from '@lezer/highlight';
import {chooseAt, reveal} from './choice';
import {askName, edit} from './edits';
import {ask, buffers, change, entryOf, load} from './files';
import {fileName} from './names';
import type {Diagnostic, Place, Suggestion, Texts} from './protocol';
import {complain} from './toast';

const fromOutside = Annotation.define<boolean>();
const light = StateEffect.define<{from: number; to: number} | null>();

/** The lines of what is chosen in the diagram. */
const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, {effects, changes, newDoc}) {
    const effect = effects.find(each => each.is(light));
    if (!effect) return lines.map(changes);
    const range = effect.value;
    if (!range || range.to > newDoc.length) return Decoration.none;
    const first = newDoc.lineAt(range.from).number;
    const numbers = Array.from({length: newDoc.lineAt(range.to).number - first + 1}, (_, i) => first + i);
    return Decoration.set(numbers.map(number => Decoration.line({class: 'chosen-line'}).range(newDoc.line(number).from)));
  },
  provide: field => EditorView.decorations.from(field),
});

const colours = HighlightStyle.define([
  {tag: [tags.propertyName, tags.definition(tags.propertyName)], class: 'yaml-key'},
  {tag: tags.comment, class: 'yaml-comment'},
  {tag: tags.string, class: 'yaml-string'},
  {tag: [tags.punctuation, tags.separator, tags.bracket], class: 'dim'},
]);

async function complete(file: string, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.(]$/u)) return null;
  const found = await ask<Suggestion[]>('complete', {file, offset: context.pos}).catch(() => []);
  const from = found[0]?.from;
  const options = found.filter(item => item.from === from).map((item, i) => ({label: item.label, detail: item.detail, apply: item.text, sortText: String(i).padStart(5, '0')}));
  return from === undefined ? null : {from, options, validFor: /^[\p{L}\p{N}_]*$/u};
}

async function hover(file: string, offset: number): Promise<Tooltip | null> {
  const {text} = await ask<{text: string}>('hover', {file, offset}).catch(() => ({text: ''}));
  return text ? {pos: offset, above: true, create: () => ({dom: Object.assign(document.createElement('pre'), {className: 'hover', textContent: text})})} : null;
}

function renameAt(file: string, {state}: EditorView): boolean {
  const offset = state.selection.main.head;
  const word = state.wordAt(offset);
  if (word) askName(state.sliceDoc(word.from, word.to), details => edit('rename', {file, offset, ...details}));
  return true;
}

function goToDefinition(file: string, offset: number): boolean {
  ask<Place[]>('definition', {file, offset}).then(([place]) => place && reveal(place), complain);
  return true;
}

export function stateOf(file: string, text: string): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      // The page's policy allows only a style sheet that has the token.
      EditorView.cspNonce.of(location.pathname.replaceAll('/', '')),
      EditorState.readOnly.of(entryOf(file)?.writable === false),
      EditorView.contentAttributes.of({'aria-label': fileName(file)}),
      lineNumbers(),
      bracketMatching(),
      lit,
      /\.[ct]sv$/i.test(file) ? [] : [yaml(), syntaxHighlighting(colours)],
      autocompletion({override: [context => complete(file, context)], icons: false, selectOnOpen: false}),
      hoverTooltip((_, offset) => hover(file, offset)),
      keymap.of([
        {key: 'F2', run: view => renameAt(file, view)},
        {key: 'F12', run: view => goToDefinition(file, view.state.selection.main.head)},
        {key: 'Tab', run: acceptCompletion},
        indentWithTab, ...defaultKeymap, ...searchKeymap, ...lintKeymap,
      ]),
      EditorView.domEventHandlers({
        click: (event, view) => (event.ctrlKey || event.metaKey) && goToDefinition(file, view.posAtCoords(event, false)),
      }),
      EditorView.updateListener.of(update => {
        if (update.transactions.some(each => each.annotation(fromOutside))) return;
        if (update.docChanged) change({[file]: update.state.doc.toString()}, true);
        else if (update.selectionSet) chooseAt(file, update.state.selection.main.head);
      }),
    ],
  });
}

/** Brings the editor to a text by the least change, and shows that. */
export function showText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let from = 0;
  let end = 0;
  while (from < Math.min(old.length, text.length) && old[from] === text[from]) from++;
  while (end < Math.min(old.length, text.length) - from && old.at(-1 - end) === text.at(-1 - end)) end++;
  view.dispatch({
    changes: {from, to: old.length - end, insert: text.slice(from, text.length - end)},
    selection: {anchor: text.length - end},
    scrollIntoView: true,
    annotations: fromOutside.of(true),
  });
}

export function showPlace(view: EditorView, place: {from: number; to: number} | null, scrolls: boolean): void {
  const from = Math.min(place?.from ?? 0, view.state.doc.length);
  const moves = place && scrolls;
  view.dispatch({
    effects: [light.of(place), ...(moves ? [EditorView.scrollIntoView(from, {y: 'nearest', x: 'nearest', yMargin: 80, xMargin: 200})] : [])],
    selection: moves ? {anchor: from} : undefined,
    annotations: fromOutside.of(true),
  });
}

async function mend(texts: Texts): Promise<void> {
  for (const file of Object.keys(texts)) await load(file);
  change(texts);
}

export async function showProblems(view: EditorView, file: string): Promise<void> {
  const {doc} = view.state;
  const all = buffers.peek();
  const marks = await ask<Diagnostic[]>('problems', {file}).catch(() => undefined);
  if (!marks || view.state.doc !== doc) return;
  view.dispatch(setDiagnostics(view.state, marks.map(({from, to, severity, message, fixes}) => ({
    from: Math.min(from, doc.length),
    to: Math.min(to, doc.length),
    severity,
    message,
    // A fix is a whole new text, so it is good only for the texts that it was made from.
    actions: fixes.map(({title, texts}) => ({name: title, apply: () => void (Object.keys(all).every(each => all[each]?.text === buffers.peek()[each]?.text) && mend(texts).catch(complain))})),
  }))));
}
