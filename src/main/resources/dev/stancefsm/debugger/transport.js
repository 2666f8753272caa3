// Play, pause, step and scrub: which tick the page shows, and whether the machine runs.
import { byId, toast } from './dom.js';
import { History } from './history.js';
import { command } from './server.js';

/** A running game that has been silent for this long is said to be. */
const SILENCE_MS = 1500;

export class Transport {
  #known = {};
  #history = new History();
  #changed;
  /** The tick that is shown, or undefined to follow the latest. */
  #chosen;
  #stop;
  /** The timer that plays a recording. */
  #playback;
  /** When the machine last ticked, or was last meant not to. */
  #heard = 0;
  #wasPaused = true;

  constructor(changed) {
    this.#changed = changed;
    setInterval(() => this.#silence() && changed(), 500);
    byId('play').onclick = () => this.#toggle();
    byId('back').onclick = (event) => this.press('ArrowLeft', event.shiftKey);
    byId('step').onclick = (event) => this.press('ArrowRight', event.shiftKey);
    byId('latest').onclick = () => this.latest();
    byId('scrub').oninput = (event) => this.go(event.target.valueAsNumber);
    byId('restart').onclick = () => {
      command('restart');
      this.reset();
    };
  }

  update(known, history, ticked) {
    if (ticked || this.#wasPaused) this.#heard = performance.now();
    this.#wasPaused = known.session?.paused;
    this.#known = known;
    this.#history = history;
    if (this.#chosen > history.last) this.#chosen = undefined;
  }

  reset() {
    this.#stop = undefined;
    this.#choose(undefined);
  }

  latest() {
    this.#choose(undefined);
  }

  /** Sends a trigger or an answer, with which play goes on from the chosen tick, unless it is refused. */
  async give(name, details) {
    if (!this.isBehind) return command(name, details);
    const from = this.#history.at(this.index) && this.index;
    if (from === undefined) toast('That tick is no longer kept, so play goes on from the latest.');
    this.reset();
    const given = await command(name, { ...details, from });
    if (!given) this.#choose(from);
    return given;
  }

  /** The chosen tick, which may have aged out of the history. */
  get index() {
    return this.#chosen ?? this.#history.last;
  }

  get isBehind() {
    return this.index < this.#history.last;
  }

  get isPlaying() {
    if (this.#mode === 'recording') return this.#playback !== undefined;
    return this.#chosen === undefined && !this.#known.session?.paused;
  }

  /** Returns for how many seconds a game that is not paused has not ticked this machine, or 0. */
  #silence() {
    const silent = performance.now() - this.#heard;
    const meantToTick = ['game', 'sandbox'].includes(this.#mode) && !this.#wasPaused && !this.#known.session.gone;
    return meantToTick && silent > SILENCE_MS ? Math.floor(silent / 1000) : 0;
  }

  get #mode() {
    return this.#known.session?.mode ?? 'none';
  }

  /** Shows a tick. A game runs on meanwhile, but with no game there is nothing to keep up with. */
  go(index) {
    const { first, last } = this.#history;
    if (this.#mode === 'sandbox' && this.isPlaying) command('pause');
    this.#choose(index >= last && this.#known.session?.paused ? undefined : Math.min(last, Math.max(first, index)));
  }

  /** A chosen state was entered. A game that cannot be paused is at least shown at that tick. */
  stopped(stop) {
    if (this.#known.session.canPause) this.#choose(undefined);
    else if (this.#chosen === undefined) this.#choose(stop.index);
    else return;
    this.#stop = stop;
  }

  /** Acts on a key, and returns whether it means anything here. */
  press(key, far) {
    if (key === ' ') this.#toggle();
    else if (key === 'Home') this.go(this.#history.first);
    else if (key === 'End') this.#choose(undefined);
    else if (key === 'ArrowLeft') this.go(far ? this.#history.nextChange(this.index, -1) : this.index - 1);
    else if (key !== 'ArrowRight') return false;
    else if (this.index < this.#history.last) this.go(far ? this.#history.nextChange(this.index, 1) : this.index + 1);
    else if (this.#known.session?.canPause) this.#run('step');
    return true;
  }

  show(offline) {
    const { first, last } = this.#history;
    const { paused, canPause } = this.#known.session ?? {};
    const behind = last - this.index;
    byId('play').textContent = this.isPlaying ? 'Pause' : 'Play';
    byId('play').disabled = this.#mode === 'none';
    byId('back').disabled = this.index <= first;
    byId('step').disabled = !behind && !canPause;
    byId('latest').disabled = this.#chosen === undefined;
    Object.assign(byId('scrub'), { min: first, max: last, value: this.index });

    const alone = this.#known.session?.machines.length === 1;
    const notes = [];
    if (offline) notes.push('Disconnected');
    else if (this.#mode === 'none') notes.push(this.#known.session?.machine ? 'Not attached' : 'The game has attached no machine yet');
    else if (this.#known.session.gone) notes.push(paused ? 'Removed; game paused' : 'Removed');
    else if (this.#silence()) notes.push(`${alone ? 'Nothing has' : 'This machine has not'} ticked for ${this.#silence()} s`);
    else if (this.#mode === 'recording') notes.push('Recording');
    else if (this.#mode === 'game') notes.push(paused ? 'Game paused' : 'Game running');
    else notes.push(paused ? 'Paused' : 'Playing');
    const entered = this.#stop?.index === this.index && this.#history.at(this.index)?.entered.includes(this.#stop.state);
    if (entered) notes.push(`entered ${this.#stop.state}`);
    if (behind) notes.push(`${behind} ${behind === 1 ? 'tick' : 'ticks'} back`);
    if (this.#mode === 'game' && !canPause && !this.isPlaying) notes.push('to pause, it must ask shouldTick()');
    const status = notes.join(' \u00b7 ');
    if (byId('status').textContent !== status) byId('status').textContent = status;
  }

  #choose(index) {
    clearInterval(this.#playback);
    this.#playback = undefined;
    this.#chosen = index;
    this.#changed();
  }

  #run(name) {
    command(name);
    this.#choose(undefined);
  }

  #toggle() {
    if (this.#mode === 'recording' && !this.isPlaying) this.#playRecording();
    else if (this.#known.session?.canPause) this.#run(this.isPlaying ? 'pause' : 'play');
    else this.#choose(this.isPlaying ? this.index : undefined);
  }

  #playRecording() {
    const { first, last } = this.#history;
    const from = this.index === last ? first : this.index;
    const began = performance.now();
    this.#choose(from);
    this.#playback = setInterval(() => {
      const due = from + Math.floor(((performance.now() - began) / 1000) * this.#known.definition.tickRate);
      for (let index = this.index + 1; index <= Math.min(due, last); index++) {
        const state = this.#history.at(index).entered.find((path) => this.#known.breakpoints.includes(path));
        this.#chosen = index;
        if (state) this.#stop = { index, state };
        if (state || index === last) return this.#choose(index);
      }
      this.#changed();
    }, 15);
  }
}
