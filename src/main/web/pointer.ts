/** Follows a pointer that has been pressed, wherever it goes, until it is let go. */
export function follow(moved: (event: PointerEvent) => void, ended?: (event: PointerEvent) => void): void {
  const stop = new AbortController();
  const end = (event: PointerEvent): void => {
    stop.abort();
    ended?.(event);
  };
  addEventListener('pointermove', moved, {signal: stop.signal});
  addEventListener('pointerup', end, {signal: stop.signal});
  addEventListener('pointercancel', end, {signal: stop.signal});
}
