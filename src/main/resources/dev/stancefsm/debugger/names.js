// The dotted paths of states, and of the names that states declare. The root's path is empty.

/** @param {string} path */
export const ownName = (path) => path.slice(path.lastIndexOf('.') + 1);

/** @param {string} path */
export const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf('.')));

/**
 * Returns a state and those around it, innermost first, without the root.
 * @type {(path: string) => string[]}
 */
export const outwards = (path) => (path ? [path, ...outwards(parentOf(path))] : []);
