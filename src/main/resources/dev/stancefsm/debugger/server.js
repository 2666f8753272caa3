// The page's line to the debugger. Addresses are relative, so each carries the token.
import { toast } from './dom.js';
import { DISCONNECTED } from './notices.js';

let machine = '';
let stream;
let retry;
let sending = Promise.resolve();

/** Follows one machine's events, or the first machine's if there is no name. */
export function follow(name, handlers) {
  machine = name;
  stream?.close();
  clearTimeout(retry);
  // A browser has only a few connections for each address, so hidden tabs give theirs up.
  document.onvisibilitychange = () => follow(machine, handlers);
  if (document.hidden && stream) return;
  stream = new EventSource(`events?${new URLSearchParams({ machine, interest: name ? 'named' : 'any' })}`);
  stream.onmessage = (event) => {
    const news = JSON.parse(event.data);
    machine = news.session?.machine ?? machine;
    handlers.news(news);
  };
  stream.onerror = () => {
    stream.close();
    handlers.lost();
    retry = setTimeout(() => follow(machine, handlers), 1000);
  };
}

async function request(path, query, options) {
  const response = await fetch(`${path}?${new URLSearchParams({ machine, ...query })}`, options).catch(() => {
    throw new Error(DISCONNECTED);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const get = (path, query = {}) => request(path, query);

/** Sends a command after those before it, shows its answer, and resolves to whether it worked. */
export function command(name, details = {}) {
  const query = { machine };
  sending = sending.then(async () => {
    try {
      const body = JSON.stringify({ command: name, ...details });
      const answer = await (await request('command', query, { method: 'POST', body })).text();
      if (answer) toast(answer);
      return true;
    } catch (error) {
      toast(error.message, true);
      return false;
    }
  });
  return sending;
}

/** Wraps an async job so that one runs at a time, and of those that wait only the newest runs. */
export function newestOnly(job) {
  let running = false;
  let waiting;
  return async (...args) => {
    waiting = args;
    if (running) return;
    running = true;
    try {
      while (waiting) {
        const next = waiting;
        waiting = undefined;
        await job(...next);
      }
    } finally {
      running = false;
    }
  };
}
