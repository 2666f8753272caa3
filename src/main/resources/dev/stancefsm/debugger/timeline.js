// A lane for each layer, timer and trigger, with a column for each tick.
import { byId } from './dom.js';
import { ownName, parentOf } from './names.js';

const GUTTER = 140;
const RULER = 20;
const ROW = { layer: 22, timer: 16, trigger: 16 };
const FONT = "11px system-ui, 'Liberation Sans', sans-serif";

export class Timeline {
  #canvas = byId('timeline');
  #scroller = byId('lanes');
  #pen = this.#canvas.getContext('2d');
  #lanes = [];
  #namesakes = new Set();
  #history;
  #cursor = 0;
  #left = 0;
  #tickWidth = 14;
  #scrubbing = false;

  /** `onScrub` is given the tick that is pointed at. */
  constructor(onScrub) {
    const scrub = (event) => onScrub(this.#indexAt(event));
    this.#canvas.onpointerdown = (event) => {
      if (event.offsetX < GUTTER) return;
      this.#canvas.setPointerCapture(event.pointerId);
      this.#scrubbing = true;
      scrub(event);
    };
    this.#canvas.onpointermove = (event) => (this.#scrubbing ? scrub(event) : this.#describe(event));
    this.#canvas.onlostpointercapture = () => (this.#scrubbing = false);
    this.#canvas.addEventListener('wheel', (event) => this.#zoom(event), { passive: false });
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
    this.#scroller.onscroll = () => this.#draw();
    matchMedia('(prefers-color-scheme: dark)').onchange = () => this.#draw();
  }

  define(definition) {
    const hues = new Map(definition.states.map((path, id) => [path, (id * 137.5 + 80) % 360]));
    const names = definition.states.map(ownName).sort();
    this.#namesakes = new Set(names.filter((name, index) => name === names[index + 1]));
    this.#lanes = [
      ...definition.lanes.map(({ path, name }) => ({ kind: 'layer', name, path, hues })),
      ...definition.timers.map((name) => ({ kind: 'timer', name })),
      ...definition.triggers.map((name) => ({ kind: 'trigger', name })),
    ];
    this.#canvas.ariaLabel = `Timeline of ${this.#lanes.map((lane) => lane.name).join(', ')}`;
  }

  show(history, cursor) {
    this.#history = history;
    this.#cursor = cursor;
    this.#draw();
  }

  #indexAt(event) {
    return Math.floor(this.#left + (event.offsetX - GUTTER) / this.#tickWidth);
  }

  /** The names under the pointer may be cut short, so its tooltip has them whole. */
  #describe(event) {
    let bottom = RULER;
    const lane = !this.#isOnRuler(event) && this.#lanes.find(({ kind }) => event.offsetY < (bottom += ROW[kind]));
    const state = lane && event.offsetX >= GUTTER && this.#stateAt(lane, this.#indexAt(event));
    this.#canvas.title = lane ? state || lane.path || lane.name : 'The wheel zooms here, and anywhere with Ctrl';
  }

  #isOnRuler(event) {
    return event.offsetY - this.#scroller.scrollTop < RULER;
  }

  #stateAt(lane, index) {
    return this.#history?.at(index)?.lanes.find(([path]) => path === lane.path)?.[1];
  }

  /** Where some lanes are out of view, the plain wheel is left to scroll them. */
  #zoom(event) {
    const scrolls = this.#scroller.scrollHeight > this.#scroller.clientHeight;
    if (scrolls && !event.ctrlKey && !event.metaKey && !this.#isOnRuler(event)) return;
    event.preventDefault();
    const before = this.#tickWidth;
    this.#tickWidth = Math.min(40, Math.max(0.15, before * Math.exp(-event.deltaY / 400)));
    this.#left = this.#cursor - ((this.#cursor - this.#left) * before) / this.#tickWidth;
    this.#draw();
  }

  #x(index) {
    return GUTTER + (index - this.#left) * this.#tickWidth;
  }

  #draw() {
    if (!this.#history) return;
    const pen = this.#pen;
    const width = this.#canvas.clientWidth;
    const height = this.#lanes.reduce((sum, lane) => sum + ROW[lane.kind], RULER + 2);
    this.#canvas.style.height = `${height}px`;
    this.#canvas.width = width * devicePixelRatio;
    this.#canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: FONT, textBaseline: 'middle' });
    const style = getComputedStyle(this.#canvas);
    const color = (name) => style.getPropertyValue(`--${name}`);

    const span = (width - GUTTER) / this.#tickWidth;
    const margin = this.#scrubbing ? 0 : span * 0.08;
    this.#left = Math.max(Math.min(this.#left, this.#cursor - margin), this.#cursor + 1 + margin - span);
    this.#left = Math.max(this.#history.first, Math.min(this.#left, this.#history.last + 1 - span * 0.92));
    const from = Math.floor(this.#left);
    const to = Math.ceil(this.#left + span);

    this.#grid(from, to, height, color);
    this.#eachLane((lane, y, tall) => {
      if (lane.kind === 'layer') this.#states(lane, from, to, y, tall, color);
      else this.#marks(lane, from, to, y, tall, color);
    });
    pen.strokeStyle = color('ink');
    pen.strokeRect(this.#x(this.#cursor) - 0.5, RULER - 2.5, this.#tickWidth, height - RULER + 2);

    pen.fillStyle = color('panel');
    pen.fillRect(0, 0, GUTTER - 1, height);
    this.#eachLane((lane, y, tall) => {
      pen.fillStyle = color({ layer: 'ink', timer: 'accent', trigger: 'hot' }[lane.kind]);
      this.#text(lane.name, 12, y + tall / 2, GUTTER - 18);
    });
    this.#ruler(from, to, width, color);
  }

  #eachLane(paint) {
    let y = RULER;
    for (const lane of this.#lanes) {
      paint(lane, y, ROW[lane.kind]);
      y += ROW[lane.kind];
    }
  }

  /** Gives each column its tick, and whether the ruler has a number there. */
  #eachColumn(from, to, paint) {
    const every = [1, 5, 10, 30, 60, 300, 600].find((ticks) => ticks * this.#tickWidth >= 50) ?? 600;
    const { last } = this.#history;
    for (let index = from; index <= to; index++) {
      const tick = (this.#history.at(Math.min(index, last))?.tick ?? 0) + Math.max(0, index - last);
      paint(Math.round(this.#x(index)) - 1, tick, tick % every === 0);
    }
  }

  #grid(from, to, height, color) {
    this.#eachColumn(from, to, (x, tick, numbered) => {
      if (!numbered && this.#tickWidth < 8) return;
      this.#pen.fillStyle = color(numbered ? 'edge' : 'panel');
      this.#pen.fillRect(x, RULER, 1, height);
    });
  }

  /** It stays at the top while the lanes scroll under it. */
  #ruler(from, to, width, color) {
    const pen = this.#pen;
    const top = this.#scroller.scrollTop;
    pen.fillStyle = color('panel');
    pen.fillRect(0, top, width, RULER - 3);
    pen.fillStyle = color('quiet');
    this.#eachColumn(from, to, (x, tick, numbered) => {
      if (numbered && x >= GUTTER - 1) pen.fillText(tick, x + 4, top + RULER / 2);
    });
  }

  #states(lane, from, to, y, tall, color) {
    const stateAt = (index) => this.#stateAt(lane, index);
    for (let start = from, end; start <= to; start = end) {
      const path = stateAt(start);
      for (end = start + 1; end <= to && stateAt(end) === path; end++);
      if (path === undefined) continue;
      const x = Math.max(GUTTER, this.#x(start));
      const width = this.#x(end) - x - 1;
      this.#pen.fillStyle = `hsl(${lane.hues.get(path) ?? 0} 60% 55% / 0.4)`;
      this.#pen.fillRect(x, y + 1, Math.max(1, width), tall - 3);
      this.#pen.fillStyle = color('ink');
      this.#text(this.#label(path), x + 4, y + tall / 2, width - 5);
    }
  }

  /** The uses of a template have states of the same names, which only their parents tell apart. */
  #label(path) {
    const name = ownName(path);
    return this.#namesakes.has(name) && name !== path ? `${ownName(parentOf(path))}.${name}` : name;
  }

  /** A timer shows the ticks that it has left, and a cross in the tick that consumes it. */
  #marks(lane, from, to, y, tall, color) {
    const pen = this.#pen;
    const fill = color(lane.kind === 'timer' ? 'accent' : 'hot');
    const width = this.#tickWidth >= 5 ? this.#tickWidth - 1 : Math.max(1.5, this.#tickWidth);
    pen.textAlign = 'center';
    pen.font = FONT.replace('11px', '9px');
    for (let index = from; index <= to; index++) {
      const frame = this.#history.at(index);
      const left = lane.kind === 'timer' && frame?.timers.find(([name]) => name === lane.name)?.[1];
      if (!left && !(lane.kind === 'trigger' && frame?.triggers.includes(lane.name))) continue;
      pen.fillStyle = left === 'consumed' ? color('bad') : fill;
      pen.globalAlpha = lane.kind === 'timer' && left !== 'consumed' ? 0.35 : 1;
      pen.fillRect(this.#x(index), y + 1, width, tall - 3);
      pen.globalAlpha = 1;
      const label = { consumed: '\u00d7', forever: '\u221e' }[left] ?? `${left || ''}`;
      if (label.length * 5.5 <= width) {
        pen.fillStyle = color(left === 'consumed' ? 'page' : 'ink');
        pen.fillText(label, this.#x(index) + width / 2, y + tall / 2);
      }
    }
    Object.assign(pen, { textAlign: 'left', font: FONT });
  }

  #text(text, x, y, width) {
    if (width < 8) return;
    this.#pen.save();
    this.#pen.beginPath();
    this.#pen.rect(x, y - 8, width, 16);
    this.#pen.clip();
    this.#pen.fillText(text, x, y);
    this.#pen.restore();
  }
}
