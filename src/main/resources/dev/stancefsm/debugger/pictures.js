// Fetches the machine's picture for each way of folding it, laid out for the shape of the pane.
import { get } from './server.js';
import { READABLE } from './viewport.js';

/** @typedef {{svg: SVGSVGElement, note: string}} Picture */

const MOST_KEPT = 40;
/** A picture runs from left to right only if that lets it be this much larger. */
const WORTH_TURNING = 1.15;

export class Pictures {
  /** @type {Map<string, Picture>} */
  #kept = new Map();
  /**
   * Chosen once, so that the picture does not turn as states fold.
   * @type {boolean | undefined}
   */
  #across;
  #aspect = 0;
  #scaleToFit;

  /** @param {(svg: SVGSVGElement) => number} scaleToFit */
  constructor(scaleToFit) {
    this.#scaleToFit = scaleToFit;
  }

  /**
   * Has the next picture choose its direction afresh, if the pane's shape has changed much.
   * @param {number} aspect the pane's width over its height
   */
  reshape(aspect) {
    if (Math.max(aspect / this.#aspect, this.#aspect / aspect) < WORTH_TURNING) return;
    this.#aspect = aspect;
    this.#across = undefined;
  }

  /** @param {number[]} folded */
  async get(folded) {
    if (this.#across === undefined) {
      const { svg, note } = await this.#fetch(folded, false);
      const down = this.#scaleToFit(svg);
      // A picture with a note has no arrows, and so no direction.
      const cramped = down < READABLE && !note;
      this.#across = cramped && this.#scaleToFit((await this.#fetch(folded, true)).svg) > down * WORTH_TURNING;
    }
    return this.#fetch(folded, this.#across);
  }

  /**
   * @param {number[]} folded
   * @param {boolean} across
   */
  async #fetch(folded, across) {
    const key = `${folded} ${across}`;
    const picture = this.#kept.get(key) ?? parse(await (await get('diagram', { folded, across })).json());
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    this.#kept.set(key, picture);
    return picture;
  }
}

/** @type {(reply: {svg: string, note: string}) => Picture} */
function parse({ svg: text, note }) {
  const svg = /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('svg'));
  svg.querySelectorAll('.group:not(.root), .folded').forEach(addToggle);
  return { svg, note };
}

/**
 * Puts the button that folds or unfolds a state on its corner.
 * @param {Element} state
 */
function addToggle(state) {
  /** @type {(tag: string, attributes: Record<string, string>, ...children: (Element | string)[]) => Element} */
  const make = (tag, attributes, ...children) => {
    const element = document.createElementNS(state.namespaceURI, tag);
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    element.append(...children);
    return element;
  };
  const shape = /** @type {Element} */ (state.querySelector('.shape'));
  const folded = state.matches('.folded');
  state.append(
    make(
      'g',
      { class: 'toggle', transform: `translate(${shape.getAttribute('x')} ${shape.getAttribute('y')})` },
      make('title', {}, folded ? 'Unfold' : 'Fold'),
      make('circle', { cx: '2', cy: '2', r: '9' }),
      make('path', { d: folded ? 'M-3 2h10M2 -3v10' : 'M-3 2h10' }),
    ),
  );
}
