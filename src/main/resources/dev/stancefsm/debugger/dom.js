// Elements are built only here, and strings become text nodes, so no name can turn into markup.

/** @type {<Id extends string>(id: Id) => Elements[Id]} */
export const byId = (id) => /** @type {never} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Content[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...flat(children));
  return element;
}

/** @type {(content: Content) => (Node | string)[]} */
const flat = (content) => (Array.isArray(content) ? content.flatMap(flat) : content ? [content] : []);

/** @param {string} text */
export const quiet = (text) => el('p', { className: 'quiet' }, text);

/**
 * Sets a control to the debugger's value, if that has changed and nobody is using the control.
 * An unchanged value may be older than what the user has just entered.
 * @type {(control: HTMLInputElement | HTMLSelectElement, value: string | boolean, refused?: boolean) => void}
 */
export function offer(control, value, refused = false) {
  const same = control.dataset.offered === `${value}`;
  control.dataset.offered = `${value}`;
  if (refused || !(same || control.matches('[type=range]:active') || control.dataset.editing)) {
    Object.assign(control, typeof value === 'boolean' ? { checked: value } : { value });
  }
}

/**
 * Makes a text field that reports its value on Enter or on leaving it.
 * @type {(properties: Partial<HTMLInputElement>, report: (text: string) => unknown) => HTMLInputElement}
 */
export function textField(properties, report) {
  const field = el('input', { type: 'text', spellcheck: false, ...properties });
  field.oninput = () => (field.dataset.editing = 'yes');
  field.onblur = () => delete field.dataset.editing;
  field.onchange = () => {
    delete field.dataset.editing;
    report(field.value);
  };
  return field;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} message */
export function toast(message, failed = false) {
  Object.assign(byId('toast'), { textContent: message, hidden: false, className: failed ? 'failed' : '' });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), failed ? 12000 : 4000);
}

/** @param {unknown} error */
export const toastError = (error) => toast(/** @type {Error} */ (error).message, true);
