// Elements are built only here, and strings become text nodes, so no name can turn into markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/**
 * Sets a control to the debugger's value, if that has changed and nobody is using the control.
 * An unchanged value may be older than what the user has just entered.
 */
export function offer(control, value, refused = false) {
  const same = control.dataset.offered === `${value}`;
  control.dataset.offered = value;
  if (refused || !(same || control.matches('[type=range]:active') || control.dataset.editing)) {
    control[control.type === 'checkbox' ? 'checked' : 'value'] = value;
  }
}

/** Makes a text field that reports its value on Enter or on leaving it. */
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

let toastTimer;

export function toast(message, failed = false) {
  Object.assign(byId('toast'), { textContent: message, hidden: false, className: failed ? 'failed' : '' });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), failed ? 12000 : 4000);
}
