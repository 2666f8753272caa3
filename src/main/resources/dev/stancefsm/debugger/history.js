/** The page's copy of a machine's recent ticks. Each has an index, since tick numbers can repeat. */
export class History {
  /** @type {Frame[]} */
  frames = [];
  first = 0;
  last = 0;

  /** @type {(index: number) => Frame | undefined} */
  at(index) {
    return this.frames[index - this.first];
  }

  /**
   * Takes new frames. A game that rolls back replaces ticks that were sent before.
   * @param {NonNullable<News['history']>} news
   */
  merge({ first, last, frames }) {
    const end = last + 1 - frames.length;
    const kept = this.frames.slice(Math.max(0, first - this.first), Math.max(0, end - this.first));
    Object.assign(this, { frames: kept.concat(frames), first, last });
  }

  /**
   * Returns the nearest tick in a direction with a trigger, a change of state or a mark.
   * @type {(index: number, direction: number) => number}
   */
  nextChange(index, direction) {
    for (let t = index + direction, frame; (frame = this.at(t)); t += direction) {
      if (frame.moves.length || frame.triggers.length || frame.mark) return t;
    }
    return direction < 0 ? this.first : this.last;
  }

  /**
   * Returns the moves of this tick, or else those of the last half second, to be seen in play.
   * @type {(index: number, tickRate: number) => Frame['moves']}
   */
  recentMoves(index, tickRate) {
    for (let t = index, frame; t >= index - tickRate / 2 && (frame = this.at(t)); t--) {
      if (frame.moves.length) return frame.moves;
    }
    return [];
  }
}
