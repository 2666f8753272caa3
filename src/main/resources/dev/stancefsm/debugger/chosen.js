// Fetches the chosen tick, and decides what each panel shows of it or says in its place.

/**
 * @typedef {{name: string, value: string}} Named
 * @typedef {{tick: number, params: Named[], switches: Named[]}} Tick
 * @typedef {{tick: number}} Frame
 * @typedef {{params: Named[], fixed: boolean}} Params
 * @typedef {{answers: Named[], triggers: object[], sends: string[]}} Inputs
 */

const EVERY_MS_IN_PLAY = 80;
/** The last tick stays up for this long while the next is fetched, or every step would flicker. */
const PATIENCE_MS = 400;

export class ChosenTick {
  /** @type {Tick | undefined} */
  tick;
  /** Why there is no tick to show, if one is chosen. */
  excuse = '';
  /** @type {Frame | undefined} */
  #wanted;
  #index = 0;
  #playing = false;
  #fetching = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;
  #fetchTick;
  #changed;

  /**
   * @param {(index: number) => Promise<Tick>} fetchTick
   * @param {() => void} changed
   */
  constructor(fetchTick, changed) {
    this.#fetchTick = fetchTick;
    this.#changed = changed;
  }

  /**
   * @param {number} index
   * @param {Frame | undefined} frame what the history holds there; a rollback makes it another
   * @param {{playing: boolean, agedOut: boolean}} how
   */
  choose(index, frame, { playing, agedOut }) {
    const isNew = frame !== this.#wanted;
    this.#wanted = frame;
    this.#index = index;
    this.#playing = playing;
    if (isNew) clearTimeout(this.#patience);
    if (!frame) {
      this.tick = undefined;
      this.excuse = agedOut ? 'The chosen tick is too old, and is no longer kept. Choose a later one.' : '';
    } else if (isNew) {
      const excuse = `Waiting for the debugger to explain tick ${frame.tick}.`;
      if (!playing) this.#patience = setTimeout(() => this.#show(undefined, excuse), PATIENCE_MS);
      if (!this.#fetching) this.#fetch();
    }
  }

  async #fetch() {
    this.#fetching = true;
    for (let frame; this.#wanted && frame !== this.#wanted; ) {
      frame = this.#wanted;
      try {
        const tick = await this.#fetchTick(this.#index);
        if (frame === this.#wanted || this.#playing) this.#show(tick, '');
      } catch (error) {
        this.#show(undefined, `Tick ${frame.tick} cannot be explained. ${/** @type {Error} */ (error).message}`);
      }
      if (frame === this.#wanted) clearTimeout(this.#patience);
      if (this.#playing) await new Promise((done) => setTimeout(done, EVERY_MS_IN_PLAY));
    }
    this.#fetching = false;
  }

  /**
   * @param {Tick | undefined} tick
   * @param {string} excuse
   */
  #show(tick, excuse) {
    this.tick = tick;
    this.excuse = excuse;
    this.#changed();
  }

  /**
   * Returns the params to show, and a note on whose they are.
   *
   * @param {Params} now
   * @param {boolean} behind whether an earlier tick than the latest is chosen
   * @returns {[Params, string]}
   */
  params(now, behind) {
    if (!this.tick || !(behind || now.fixed)) return [now, this.#notThen(now.params, this.tick?.params, behind)];
    const advice = now.fixed ? '' : ' A change applies from the latest tick on.';
    return [{ ...now, params: this.tick.params }, `As in tick ${this.tick.tick}.${advice}`];
  }

  /**
   * Returns the same for the page's triggers and answers.
   *
   * @param {Inputs | undefined} now
   * @param {boolean} behind
   * @returns {[Inputs | undefined, string]}
   */
  inputs(now, behind) {
    if (!now) return [now, ''];
    if (!this.tick || !behind) return [now, this.#notThen(now.answers, this.tick?.switches, behind)];
    const triggers = now.triggers.map((trigger) => ({ ...trigger, waiting: false }));
    return [
      { answers: this.tick.switches, triggers, sends: [] },
      `As in tick ${this.tick.tick}. A trigger or an answer plays on from here, and drops the later ticks.`,
    ];
  }

  /**
   * @param {Named[]} now
   * @param {Named[] | undefined} then
   * @param {boolean} behind
   */
  #notThen(now, then, behind) {
    if (behind) return 'As they are now, not in the chosen tick.';
    const differ = then?.some((old) => now.some(({ name, value }) => name === old.name && value !== old.value));
    return differ && !this.#playing ? `For the next tick; tick ${this.tick?.tick} had others.` : '';
  }
}
