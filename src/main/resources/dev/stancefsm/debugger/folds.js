// Which parents the diagram shows open.
import { outwards, parentOf } from './names.js';

/** A parent that is no longer needed stays open until more states than this would be shown. */
const ROOM = 24;

export class Folds {
  /** @type {string[]} */
  #states = [];
  /**
   * How many children each parent has.
   * @type {Map<string, number>}
   */
  #children = new Map();
  /**
   * The parents that opened by themselves, the last needed first.
   * @type {string[]}
   */
  #recent = [];
  /**
   * Whether a parent was opened or folded by hand, which overrules the rest.
   * @type {Map<string, boolean>}
   */
  #byHand = new Map();

  /** @param {string[]} states all the paths, by id */
  define(states) {
    this.#states = states;
    this.#children.clear();
    for (const parent of states.slice(1).map(parentOf)) {
      this.#children.set(parent, (this.#children.get(parent) ?? 0) + 1);
    }
    if (states.length - 1 <= ROOM) this.#recent = this.#parents(states);
  }

  /**
   * Opens the parents among these states. Others fold only then, so the picture seldom changes.
   * @param {string[]} paths
   */
  need(paths) {
    const needed = this.#parents(paths);
    const opens = needed.some((path) => !this.#recent.includes(path));
    let shown = this.#children.get('') ?? 0;
    this.#recent = [...new Set([...needed, ...this.#recent])].filter((path) => {
      shown += this.#children.get(path) ?? 0;
      return !opens || shown <= ROOM || needed.includes(path);
    });
  }

  /**
   * Undoes any folding of these states by hand.
   * @param {string[]} paths
   */
  release(paths) {
    paths.filter((path) => this.#byHand.get(path) === false).forEach((path) => this.#byHand.delete(path));
  }

  /** @param {string} path */
  toggle(path) {
    this.#byHand.set(path, !this.#isOpen(path));
  }

  openAll() {
    this.#parents(this.#states).forEach((path) => this.#byHand.set(path, true));
  }

  foldAll() {
    this.#byHand.clear();
    this.#recent = [];
  }

  /** Returns the ids of the states that are drawn folded. */
  get folded() {
    const isFolded = (/** @type {string} */ path) => this.#children.has(path) && !this.#isOpen(path);
    return this.#states.flatMap((path, id) => (id > 0 && outwards(path).findLast(isFolded) === path ? [id] : []));
  }

  /** @param {string} path */
  #isOpen(path) {
    return this.#byHand.get(path) ?? this.#recent.includes(path);
  }

  /** @param {string[]} paths */
  #parents(paths) {
    return paths.filter((path) => path && this.#children.has(path));
  }
}
