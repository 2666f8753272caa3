// Tells the debugger that a page is open, even while it is hidden and has given up its own stream.

/**
 * A browser has only a few connections for each address, so its tabs take turns: whichever holds the
 * lock keeps one open, and the next takes over when that tab closes.
 */
export function stayPresent() {
  /** @type {(() => void) | undefined} */
  let leave;
  const queue = () =>
    navigator.locks.request(location.pathname, async () => {
      const stream = new EventSource('events?interest=none');
      await new Promise((done) => {
        leave = () => done(undefined);
        stream.onerror = () => setTimeout(done, 1000);
      });
      stream.close();
      if (leave) queue();
    });
  // A page that is left may be kept, frozen, for the Back button.
  addEventListener('pagehide', () => {
    leave?.();
    leave = undefined;
  });
  addEventListener('pageshow', (event) => event.persisted && queue());
  queue();
}
