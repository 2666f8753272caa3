/** The page's copy of a machine's recent ticks, which are always consecutive. */
export class History {
  frames = [];

  get first() {
    return this.frames[0]?.tick ?? 0;
  }

  get last() {
    return this.frames.at(-1)?.tick ?? 0;
  }

  at(tick) {
    return this.frames[tick - this.first];
  }

  /** Takes new frames. A game that rolls back replaces ticks that were sent before. */
  merge({ first, last, frames }) {
    const end = frames[0]?.tick ?? last + 1;
    const kept = this.frames.slice(Math.max(0, first - this.first), Math.max(0, end - this.first));
    this.frames = kept.concat(frames);
  }

  /** Returns the nearest tick in a direction with a trigger or a change of state. */
  nextChange(tick, direction) {
    for (let t = tick + direction; this.at(t); t += direction) {
      if (this.at(t).moves.length || this.at(t).triggers.length) return t;
    }
    return direction < 0 ? this.first : this.last;
  }

  /** Returns the moves of this tick, or else those of the last half second, to be seen in play. */
  recentMoves(tick, tickRate) {
    for (let t = tick; t >= tick - tickRate / 2 && this.at(t); t--) {
      if (this.at(t).moves.length) return this.at(t).moves;
    }
    return [];
  }
}
