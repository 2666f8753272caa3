// Bars between the panels, which resize them when dragged or given the arrow keys.
import { recall, remember } from './address.js';
import { el } from './dom.js';

const KEY_PIXELS = 24;

/**
 * `grows` is the direction in which the bar enlarges its panel. page.css bounds each size.
 * @typedef {{id: string, name: string, grows: {x: number, y: number}}} Pane
 * @type {Pane[]}
 */
const PANES = [
  { id: 'left', name: 'the left panel', grows: { x: 1, y: 0 } },
  { id: 'right', name: 'the right panel', grows: { x: -1, y: 0 } },
  { id: 'lanes', name: 'the timeline', grows: { x: 0, y: -1 } },
];

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function makePanesResizable() {
  document.body.append(...PANES.map(bar));
}

/** @param {Pane} pane */
function bar({ id, name, grows }) {
  const panel = /** @type {HTMLElement} */ (document.getElementById(id));
  const size = () => (grows.x ? panel.offsetWidth : panel.offsetHeight);
  const { style } = document.body;
  const keep = () => remember(id, style.getPropertyValue(`--${id}`));
  if (/^-?[\d.]+px$/.test(recall(id))) style.setProperty(`--${id}`, recall(id));
  /** @type {(from: number, right: number, down: number) => void} */
  const resize = (from, right, down) => style.setProperty(`--${id}`, `${from + right * grows.x + down * grows.y}px`);

  /** @type {HTMLElement} */
  const handle = el('div', {
    id: `${id}-bar`,
    role: 'separator',
    tabIndex: 0,
    title: `Drag to resize ${name}; double-click to put it back`,
    ariaOrientation: grows.x ? 'vertical' : 'horizontal',
  });
  handle.onpointerdown = (down) => {
    const from = size();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => resize(from, event.clientX - down.clientX, event.clientY - down.clientY);
  };
  handle.onlostpointercapture = () => {
    handle.onpointermove = null;
    keep();
  };
  handle.onkeyup = keep;
  handle.ondblclick = () => {
    style.removeProperty(`--${id}`);
    keep();
  };
  // After keys.js, which takes the focus from a bar that was only dragged.
  window.addEventListener('keydown', ({ key }) => {
    const arrow = ARROWS[key];
    if (arrow && document.activeElement === handle) resize(size(), arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
  });
  return handle;
}
