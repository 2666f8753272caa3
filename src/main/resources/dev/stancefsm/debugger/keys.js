// Decides whether a key belongs to the control that has the focus, or to the page.

/**
 * A control keeps its keys only if it takes text or was reached by the keyboard. One that was
 * clicked gives them up, so that Space and the arrows go on moving time.
 * @param {(key: string, shift: boolean) => boolean} press returns whether the key means anything
 */
export function listenForKeys(press) {
  /** @type {Element | null} */
  let clicked = null;
  document.addEventListener('pointerdown', (event) => {
    const target = /** @type {Element} */ (event.target);
    clicked = target.closest('label')?.control ?? target.closest('input, select, button, summary, [tabindex]');
  });
  document.addEventListener('focusin', (event) => {
    if (event.target !== clicked) clicked = null;
  });
  document.addEventListener('keydown', (event) => {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || key === 'Tab' || key === 'Shift') return;
    if (target instanceof HTMLInputElement && target.type === 'text') {
      if (key === 'Escape') discardTyping(target);
      if (key === 'Escape' || key === 'Enter') target.blur();
    } else if (target === clicked || !keeps(target, key)) {
      if (target === clicked || key === 'Escape' || (key === 'Enter' && target.matches('input'))) target.blur();
      if (press(key, event.shiftKey)) event.preventDefault();
    }
  });
}

/** @type {(control: Element, key: string) => boolean} */
function keeps(control, key) {
  if (control.matches('select')) return key !== 'Escape';
  if (control.matches('[type=range], [role=separator]')) return /^(Arrow|Page|Home|End)/.test(key);
  return key === ' ' && control.matches('button, summary, [type=checkbox]');
}

/**
 * Puts back the debugger's value, or empties a field that has none, such as a search.
 * @param {HTMLInputElement} field
 */
function discardTyping(field) {
  field.value = field.dataset.offered ?? '';
  if (field.dataset.offered === undefined) field.dispatchEvent(new Event('input'));
}
