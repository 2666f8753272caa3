// The game's machines, each with its state, in a list that can be searched.
import { remember } from './address.js';

const section = /** @type {HTMLElement} */ (document.getElementById('crowd-section'));
const search = /** @type {HTMLInputElement} */ (document.getElementById('machine-search'));
const list = /** @type {HTMLElement} */ (document.getElementById('machines'));
const count = /** @type {HTMLElement} */ (document.getElementById('machine-count'));
const byName = new Intl.Collator('en', { numeric: true }).compare;

export class Crowd {
  /** @type {Map<string, HTMLButtonElement>} */
  #rows = new Map();
  /** @type {Map<string, string>} */
  #states = new Map();
  #shown = '';
  #open;

  /** @param {(name: string) => void} open is given the machine that is chosen */
  constructor(open) {
    this.#open = open;
    search.oninput = () => this.#draw();
    search.onkeydown = (event) => {
      if (event.key === 'Enter') this.#openMatch();
    };
    list.onpointerleave = () => this.#draw();
  }

  /**
   * @param {[string, string][]} machines each one's name and state
   * @param {string} shown
   */
  show(machines, shown) {
    this.#states = new Map(machines);
    const isNew = shown !== this.#shown;
    this.#shown = shown;
    section.hidden &&= machines.every(([name]) => name === shown);
    this.#draw(list.matches(':hover'));
    if (!isNew) return;
    remember('machine', shown);
    this.#rows.get(shown)?.scrollIntoView({ block: 'nearest' });
  }

  /** A part of a name will do, but not of a number: enemy-13 never means enemy-137. */
  #openMatch() {
    const typed = search.value.trim();
    const matches = [...this.#states.keys()].filter((name) => this.#matches(name));
    const isPart = matches.length === 1 && !/\d$/.test(typed);
    if (this.#states.has(typed)) this.#open(typed);
    else if (isPart) this.#open(matches[0]);
  }

  /** @param {string} name */
  #matches(name) {
    const text = `${name} ${this.#states.get(name) ?? ''}`.toLowerCase();
    return search.value.toLowerCase().split(/\s+/).every((word) => text.includes(word));
  }

  /** @param {boolean} still keeps each row where it is, so that a click cannot land on a neighbour */
  #draw(still = false) {
    if (!still) this.#arrange();
    for (const [name, row] of this.#rows) {
      const state = this.#states.get(name) ?? 'removed';
      if (row.children[1].textContent !== state) row.children[1].textContent = state;
      row.title = `${name}: ${state}`;
      row.ariaCurrent = `${name === this.#shown}`;
    }
    const all = this.#states.size;
    count.textContent = search.value ? `${this.#rows.size} of ${all}` : `${all}`;
  }

  #arrange() {
    const names = new Set([...this.#states.keys()].filter((name) => this.#matches(name)).sort(byName));
    for (const [name, row] of this.#rows) {
      if (!names.has(name)) {
        row.remove();
        this.#rows.delete(name);
      }
    }
    // Rows that stay are not touched, so they keep the focus.
    let next = list.firstElementChild;
    for (const name of names) {
      const row = this.#rows.get(name);
      if (row) next = row.nextElementSibling;
      else this.#rows.set(name, list.insertBefore(this.#row(name), next));
    }
  }

  /** @param {string} name */
  #row(name) {
    const row = Object.assign(document.createElement('button'), { value: name, onclick: () => this.#open(name) });
    row.append(Object.assign(document.createElement('span'), { textContent: name }), document.createElement('span'));
    return row;
  }
}
