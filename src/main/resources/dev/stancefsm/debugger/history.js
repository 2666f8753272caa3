/** The page's copy of a machine's recent ticks. Each has an index, since tick numbers can repeat. */
export class History {
  frames = [];
  first = 0;
  last = 0;

  at(index) {
    return this.frames[index - this.first];
  }

  /** Takes new frames. A game that rolls back replaces ticks that were sent before. */
  merge({ first, last, frames }) {
    const end = last + 1 - frames.length;
    const kept = this.frames.slice(Math.max(0, first - this.first), Math.max(0, end - this.first));
    Object.assign(this, { frames: kept.concat(frames), first, last });
  }

  /** Returns the nearest tick in a direction with a trigger, a change of state or a mark. */
  nextChange(index, direction) {
    for (let t = index + direction; this.at(t); t += direction) {
      if (this.at(t).moves.length || this.at(t).triggers.length || this.at(t).mark) return t;
    }
    return direction < 0 ? this.first : this.last;
  }

  /** Returns the moves of this tick, or else those of the last half second, to be seen in play. */
  recentMoves(index, tickRate) {
    for (let t = index; t >= index - tickRate / 2 && this.at(t); t--) {
      if (this.at(t).moves.length) return this.at(t).moves;
    }
    return [];
  }
}
