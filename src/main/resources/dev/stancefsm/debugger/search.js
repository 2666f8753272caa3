// Finds states by any parts of their paths, and lists them under the field.
import { el } from './dom.js';
import { ownName } from './names.js';

const MOST_LISTED = 50;

export class StateSearch {
  /** @type {string[]} */
  paths = [];
  /** @type {string[]} */
  #matches = [];
  #chosen = 0;
  #field;
  #list;
  #pick;

  /**
   * @param {HTMLInputElement} field
   * @param {HTMLElement} list
   * @param {(path: string) => void} pick
   */
  constructor(field, list, pick) {
    this.#field = field;
    this.#list = list;
    this.#pick = pick;
    field.oninput = () => this.#search();
    field.onfocus = () => {
      field.select();
      this.#search();
    };
    field.onblur = () => (list.hidden = true);
    field.onkeydown = (event) => this.#press(event);
    // Otherwise the field would lose the focus, and the list would go before the click.
    list.onmousedown = (event) => event.preventDefault();
  }

  #search() {
    const typed = this.#field.value.trim().toLowerCase();
    const rank = (/** @type {string} */ path) => {
      const name = ownName(path).toLowerCase();
      return [name === typed, name.startsWith(typed), name.includes(typed), true].indexOf(true);
    };
    const words = typed.split(/\s+/);
    this.#matches = this.paths.filter((path) => path && words.every((word) => path.toLowerCase().includes(word)));
    this.#matches.sort((a, b) => rank(a) - rank(b));
    this.#chosen = 0;
    this.#list.hidden = !typed;
    this.#show();
  }

  #show() {
    const rows = this.#matches.slice(0, MOST_LISTED).map((path, index) =>
      el('p', { role: 'option', ariaSelected: index === this.#chosen, onclick: () => this.#leaveFor(path) }, path),
    );
    const more = this.#matches.length - rows.length;
    const note = rows.length ? more > 0 && `and ${more} more` : 'No state has that name.';
    this.#list.replaceChildren(...rows, note ? el('p', { className: 'quiet' }, note) : '');
    rows[this.#chosen]?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const listed = this.#list.hidden ? 0 : Math.min(MOST_LISTED, this.#matches.length);
    if (!listed) return;
    if (event.key === 'Enter') this.#leaveFor(this.#matches[this.#chosen]);
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    this.#chosen = (this.#chosen + (event.key === 'ArrowUp' ? listed - 1 : 1)) % listed;
    this.#show();
  }

  /** @param {string} path */
  #leaveFor(path) {
    this.#field.blur();
    this.#pick(path);
  }
}
