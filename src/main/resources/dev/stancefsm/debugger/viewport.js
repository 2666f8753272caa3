// The part of a picture that its pane shows: pan, zoom, fit, and bringing boxes into view.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** At this scale a condition is 11 pixels high, and a name nearly 13. */
export const READABLE = 0.85;
const LARGEST_FIT = 1.3;
const MARGIN = 12;
const DRAG_PIXELS = 4;

export class Viewport {
  #host;
  /** @type {SVGSVGElement | undefined} */
  #svg;
  #x = 0;
  #y = 0;
  #scale = 1;
  /**
   * The least scale that a new picture or pane may get; undefined once the user has zoomed.
   * @type {number | undefined}
   */
  #least = READABLE;
  #held = false;
  /** Whether the view has been put anywhere yet. */
  #aimed = false;

  /**
   * @param {HTMLElement} host
   * @param {{clicked: (target: Element) => void, dragged: () => void}} listener
   */
  constructor(host, listener) {
    this.#host = host;
    host.onpointerdown = (event) => event.button === 0 && this.#drag(event, listener);
    host.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
  }

  /** @param {SVGSVGElement} svg */
  scaleToFit(svg) {
    const { clientWidth, clientHeight } = this.#host;
    const across = (clientWidth - 2 * MARGIN) / svg.width.baseVal.value;
    return Math.max(0.01, Math.min(across, (clientHeight - 2 * MARGIN) / svg.height.baseVal.value));
  }

  /** @param {SVGSVGElement} svg */
  show(svg) {
    this.#svg = svg;
    this.#host.replaceChildren(svg);
  }

  clear() {
    this.#svg = undefined;
    this.#host.replaceChildren();
    this.#aimed = false;
    this.#least = READABLE;
  }

  /** Suits the scale to the picture and the pane, unless the user has chosen one. */
  rescale() {
    if (this.#svg && this.#least !== undefined) {
      this.#scale = Math.min(LARGEST_FIT, Math.max(this.#least, this.scaleToFit(this.#svg)));
    }
    this.#settle();
  }

  fit() {
    this.#least = 0;
    this.rescale();
  }

  makeReadable() {
    if (this.#scale >= READABLE) return;
    this.#least = READABLE;
    this.rescale();
  }

  /**
   * Zooms about a point of the pane.
   * @param {number} factor
   */
  zoom(factor, left = this.#host.clientWidth / 2, top = this.#host.clientHeight / 2) {
    const before = this.#scale;
    this.#scale = Math.min(4, Math.max(0.01, before * factor));
    this.#least = undefined;
    this.pan(left / before - left / this.#scale, top / before - top / this.#scale);
  }

  /**
   * Moves by the picture's own units.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.#x += right;
    this.#y += down;
    const { x, y, width, height } = this.#view;
    this.#svg?.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
  }

  /** @param {Box} box */
  shows(box) {
    const view = this.#view;
    const both = union(view, box);
    return both.width <= view.width + 0.5 && both.height <= view.height + 0.5;
  }

  /**
   * Brings the first box into view, and as many of the others as there is room for.
   * @param {Box[]} boxes
   */
  reveal(boxes) {
    if (!boxes.length || this.#held) return;
    const view = this.#view;
    const wanted = boxes.reduce((all, box) => {
      const more = union(all, box);
      return more.width + 2 * MARGIN <= view.width && more.height + 2 * MARGIN <= view.height ? more : all;
    });
    if (this.#aimed && this.shows(wanted)) return;
    this.#aimed = true;
    // A box that is larger than the pane shows the corner that has its name.
    this.#x = wanted.x - Math.max(MARGIN, (view.width - wanted.width) / 2);
    this.#y = wanted.y - Math.max(MARGIN, (view.height - wanted.height) / 2);
    this.#settle();
  }

  get #view() {
    const { clientWidth, clientHeight } = this.#host;
    return { x: this.#x, y: this.#y, width: clientWidth / this.#scale, height: clientHeight / this.#scale };
  }

  /** Centres the picture where it is smaller than the pane, and elsewhere wastes no room. */
  #settle() {
    if (!this.#svg) return;
    const { x, y, width, height } = this.#view;
    this.pan(within(x, width, this.#svg.width.baseVal.value) - x, within(y, height, this.#svg.height.baseVal.value) - y);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const corner = this.#host.getBoundingClientRect();
    this.zoom(Math.exp(-event.deltaY / 600), event.clientX - corner.left, event.clientY - corner.top);
  }

  /**
   * @param {PointerEvent} down
   * @param {{clicked: (target: Element) => void, dragged: () => void}} listener
   */
  #drag(down, { clicked, dragged }) {
    let last = down;
    this.#host.setPointerCapture(down.pointerId);
    this.#host.onpointermove = (event) => {
      const [left, up] = [last.clientX - event.clientX, last.clientY - event.clientY];
      this.#held ||= Math.hypot(left, up) > DRAG_PIXELS;
      if (!this.#held) return;
      this.pan(left / this.#scale, up / this.#scale);
      last = event;
    };
    this.#host.onlostpointercapture = () => {
      this.#host.onpointermove = null;
      this.#held = false;
      if (last === down) clicked(/** @type {Element} */ (down.target));
      else dragged();
    };
  }
}

/** @type {(start: number, shown: number, whole: number) => number} */
const within = (start, shown, whole) =>
  whole + MARGIN <= shown ? (whole - shown) / 2 : Math.max(-MARGIN, Math.min(start, whole + MARGIN - shown));

/** @type {(a: Box, b: Box) => Box} */
function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.max(a.x + a.width, b.x + b.width) - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}
