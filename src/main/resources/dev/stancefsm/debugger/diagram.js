// The picture from `graph`, which follows the active states and unfolds them.
import { byId, toast } from './dom.js';
import { Folds } from './folds.js';
import { outwards, parentOf } from './names.js';
import { Pictures } from './pictures.js';
import { StateSearch } from './search.js';
import { newestOnly } from './server.js';
import { Viewport } from './viewport.js';

const ZOOM_STEP = 1.25;
/** The buttons that keys stand for. */
const KEYS = { '+': 'zoom-in', '=': 'zoom-in', '-': 'zoom-out', f: 'fit', a: 'follow', u: 'unfold' };

export class Diagram {
  #host = byId('diagram');
  #viewport;
  #search = new StateSearch(byId('find'), byId('found'), (path) => this.#find(path));
  #folds = new Folds();
  #pictures;
  #svg;
  #definition;
  #marked = new Map();
  #active = [];
  /** The states to keep in view, the most wanted first. */
  #wanted = [];
  /** Whether the user is looking elsewhere, from where a playing machine must not pull the view. */
  #away = false;

  /** `onState` is given the path of a state that is clicked. */
  constructor(onState) {
    this.#viewport = new Viewport(this.#host, {
      clicked: (target) => {
        const path = this.#definition?.states[target.closest('.state')?.id.slice(1)];
        if (path && target.closest('.toggle')) this.#toggle(path);
        else if (path) onState(path);
      },
      dragged: () => this.#lookAt([], !this.#boxes(this.#leaves()).some((box) => this.#viewport.shows(box))),
    });
    new ResizeObserver(() => {
      this.#viewport.rescale();
      this.#draw();
    }).observe(this.#host);
    byId('zoom-in').onclick = () => this.#zoom(ZOOM_STEP);
    byId('zoom-out').onclick = () => this.#zoom(1 / ZOOM_STEP);
    byId('fit').onclick = () => this.#viewport.fit();
    byId('follow').onclick = () => this.#return();
    byId('unfold').onclick = () => {
      if (this.#folds.folded.length) this.#folds.openAll();
      else this.#folds.foldAll();
      this.#return();
    };
  }

  /** Acts on a key, and returns whether it means anything here. */
  press(key) {
    if (key === '/') byId('find').focus();
    else if (key.toLowerCase() in KEYS) byId(KEYS[key.toLowerCase()]).click();
    else return false;
    return true;
  }

  /** Takes a machine's outline. Over an edit of the file, the zoom and the folds stay. */
  define(definition) {
    // The next frame tells which states are active, and waiting for it saves a layout.
    requestAnimationFrame(() => setTimeout(this.#draw));
    if (definition.revision === this.#definition?.revision) return;
    this.#host.classList.add('stale');
    this.mark('found', []);
    this.#definition = definition;
    this.#search.paths = definition.states;
    this.#pictures = new Pictures((svg) => this.#viewport.scaleToFit(svg));
    this.#folds.define(definition.states);
    this.#folds.need(this.#active);
  }

  clear() {
    this.#viewport.clear();
    this.#folds = new Folds();
    this.#svg = this.#definition = this.#pictures = undefined;
    this.#marked.clear();
    this.#active = [];
    this.#lookAt([], false);
  }

  /** Lights the active states, and brings into view first those that have just become so. */
  follow(active, playing) {
    this.mark('active', active.map((path) => ({ id: this.#id(path) })));
    const before = this.#active;
    if (`${active}` === `${before}`) return;
    this.#active = active;
    if (playing && this.#away) return;
    const leaves = this.#leaves();
    this.#folds.need(active);
    this.#lookAt([...leaves.filter((path) => !before.includes(path)), ...leaves], false);
    this.#draw();
  }

  /** Gives a class to just these: each `{id}`, and for a transition its arrows, or those `to` one. */
  mark(className, targets) {
    if (JSON.stringify(targets) === JSON.stringify(this.#marked.get(className))) return;
    this.#marked.set(className, targets);
    this.#paint(className);
  }

  #paint(className) {
    const all = (selector) => [...(this.#svg?.querySelectorAll(selector) ?? [])];
    const leadsTo = (arrow, to) =>
      !to || !arrow.matches('.choice') || arrow.dataset.to === this.#drawn(this.#definition.states[to.slice(1)])?.id;
    all(`.${className}`).forEach((element) => element.classList.remove(className));
    this.#marked
      .get(className)
      .flatMap(({ id, to }) => [...all(`#${id}`), ...all(`[data-transitions~="${id}"]`).filter((arrow) => leadsTo(arrow, to))])
      .forEach((element) => element.classList.add(className));
  }

  #draw = newestOnly(async () => {
    const pictures = this.#pictures;
    if (!pictures) return;
    const folded = this.#folds.folded;
    pictures.reshape(this.#host.clientWidth / this.#host.clientHeight);
    try {
      const { svg, note } = await pictures.get(folded);
      if (pictures !== this.#pictures) return;
      if (svg !== this.#svg) this.#show(svg);
      byId('note').textContent = note;
      byId('unfold').textContent = folded.length ? 'Unfold all' : 'Fold idle';
    } catch (error) {
      // With no debugger to ask, the last picture still follows, and the page has said why.
      if (pictures === this.#pictures && !document.body.matches('.offline')) toast(error.message, true);
    }
    this.#viewport.reveal(this.#boxes(this.#wanted));
  });

  /** Swaps the picture, keeping the state that is being looked at where it was. */
  #show(svg) {
    const before = this.#drawn(this.#wanted[0] ?? this.#leaves()[0]);
    const from = before && shapeOf(before);
    this.#svg = svg;
    this.#viewport.show(svg);
    this.#host.classList.remove('stale');
    const after = before && svg.querySelector(`#${before.id}`);
    if (after) this.#viewport.pan(shapeOf(after).x - from.x, shapeOf(after).y - from.y);
    this.#viewport.rescale();
    for (const className of this.#marked.keys()) this.#paint(className);
  }

  #lookAt(paths, away) {
    this.#wanted = paths;
    this.#away = away;
    byId('follow').classList.toggle('waiting', away);
  }

  #return() {
    this.#open(this.#active);
    this.#lookAt(this.#leaves(), false);
    this.#draw();
  }

  #find(path) {
    this.#open(outwards(path));
    this.mark('found', [{ id: this.#id(path) }]);
    this.#lookAt([path], !this.#active.includes(path));
    this.#draw();
  }

  #open(paths) {
    this.#folds.release(paths);
    this.#folds.need([...paths, ...this.#active]);
    this.#viewport.makeReadable();
  }

  #toggle(path) {
    this.#folds.toggle(path);
    this.#lookAt([path], this.#away);
    this.#draw();
  }

  #zoom(factor) {
    this.#viewport.zoom(factor);
    this.#viewport.reveal(this.#boxes(this.#wanted));
  }

  #leaves() {
    const parents = new Set(this.#active.map(parentOf));
    return this.#active.filter((path) => !parents.has(path));
  }

  #id(path) {
    return `s${this.#definition.states.indexOf(path)}`;
  }

  /** Returns a state's element, or that of the folded state around it. */
  #drawn(path) {
    return outwards(path).map((each) => this.#svg?.querySelector(`#${this.#id(each)}`)).find(Boolean);
  }

  #boxes(paths) {
    return paths.map((path) => this.#drawn(path)).filter(Boolean).map(shapeOf);
  }
}

const shapeOf = (state) => state.querySelector('.shape').getBBox();
