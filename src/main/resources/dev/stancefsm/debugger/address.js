// What outlasts a reload of the page, which is kept after the # of its address.

const kept = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} key */
export const recall = (key) => kept().get(key) ?? '';

/**
 * @param {string} key
 * @param {string} value empty to forget it
 */
export function remember(key, value) {
  const all = kept();
  if (value) all.set(key, value);
  else all.delete(key);
  history.replaceState(null, '', `#${all}`);
}
