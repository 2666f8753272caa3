// The picture from `graph`, with pan, zoom and highlights.
import { byId } from './dom.js';

const MARGIN = 10;
const TOP = 36;
const DRAG_PIXELS = 4;

export class Diagram {
  #host = byId('diagram');
  #svg;
  #size;
  #view = { x: 0, y: 0, scale: 1 };
  #fitted = true;
  #marked = new Map();

  /** `onState` is given the element id of a state that is clicked. */
  constructor(onState) {
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#apply())).observe(this.#host);
    this.#host.addEventListener('wheel', (event) => this.#zoom(event), { passive: false });
    this.#host.onpointerdown = (event) => this.#drag(event, onState);
    byId('fit').onclick = () => this.fit();
  }

  /** Shows a picture; the view stays put unless it was showing the whole of the last one. */
  show(text) {
    this.#svg = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    this.#size = { width: this.#svg.width.baseVal.value, height: this.#svg.height.baseVal.value };
    this.#host.replaceChildren(this.#svg);
    this.#marked.clear();
    if (this.#fitted) this.fit();
    else this.#apply();
  }

  clear() {
    this.#host.replaceChildren();
    this.#svg = undefined;
    this.#fitted = true;
  }

  fit() {
    if (!this.#svg) return;
    const { clientWidth: width, clientHeight: height } = this.#host;
    const room = Math.min((width - 2 * MARGIN) / this.#size.width, (height - TOP) / this.#size.height);
    const scale = Math.min(1.3, Math.max(0.01, room));
    const x = (this.#size.width - width / scale) / 2;
    const y = (this.#size.height - (height + TOP - MARGIN) / scale) / 2;
    this.#view = { x, y, scale };
    this.#fitted = true;
    this.#apply();
  }

  /** Gives a class to just these: each `{id}`, and for a transition its arrows, or those `to` one. */
  mark(className, targets) {
    const key = JSON.stringify(targets);
    const old = this.#marked.get(className);
    if (!this.#svg || old?.key === key) return;
    const elements = targets.flatMap(({ id, to }) => [
      ...this.#svg.querySelectorAll(`#${id}`),
      ...[...this.#svg.querySelectorAll(`[data-transitions~="${id}"]`)].filter(
        (arrow) => !to || !arrow.matches('.choice') || arrow.dataset.to === to,
      ),
    ]);
    old?.elements.forEach((element) => element.classList.remove(className));
    elements.forEach((element) => element.classList.add(className));
    this.#marked.set(className, { key, elements });
  }

  #apply() {
    const { x, y, scale } = this.#view;
    const { clientWidth: width, clientHeight: height } = this.#host;
    this.#svg?.setAttribute('viewBox', `${x} ${y} ${width / scale} ${height / scale}`);
  }

  #move(view) {
    this.#view = view;
    this.#fitted = false;
    this.#apply();
  }

  #zoom(event) {
    event.preventDefault();
    const corner = this.#host.getBoundingClientRect();
    const { x, y, scale: before } = this.#view;
    const scale = Math.min(4, Math.max(0.01, before * Math.exp(-event.deltaY / 600)));
    const shift = 1 / before - 1 / scale;
    this.#move({
      x: x + (event.clientX - corner.left) * shift,
      y: y + (event.clientY - corner.top) * shift,
      scale,
    });
  }

  #drag(down, onState) {
    if (down.button !== 0) return;
    const { x, y, scale } = this.#view;
    const state = down.target.closest('.state:not(.root)');
    let dragged = false;
    this.#host.setPointerCapture(down.pointerId);
    this.#host.onpointermove = (event) => {
      const dx = event.clientX - down.clientX;
      const dy = event.clientY - down.clientY;
      dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (dragged) this.#move({ x: x - dx / scale, y: y - dy / scale, scale });
    };
    this.#host.onlostpointercapture = () => {
      this.#host.onpointermove = null;
      if (!dragged && state) onState(state.id);
    };
  }
}
