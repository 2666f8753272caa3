// The page's line to its server. Addresses are relative, so each carries the token.
import {batch, signal} from '@preact/signals';
import {recall, remember} from './address';
import type {Update} from './protocol';
import {complain, say} from './toast';

export const DISCONNECTED = 'Stance does not answer, and the page is trying again. If it was restarted, open its new address.';

/** The latest of each part of the news. */
export const known = {
  session: signal<Update['session']>(),
  crowd: signal<Update['crowd']>(),
  definition: signal<Update['definition']>(),
  breakpoints: signal<Update['breakpoints']>(),
  stop: signal<Update['stop']>(),
  params: signal<Update['params']>(),
  problems: signal<Update['problems']>(),
  inputs: signal<Update['inputs']>(),
  folder: signal<Update['folder']>(),
  written: signal<Update['written']>(),
  verdicts: signal<Update['verdicts']>(),
};

export const machine = signal(recall('machine'));
export const offline = signal(false);

const listeners: ((news: Update) => void)[] = [];
let stream: EventSource | undefined;
let retry: number | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** The last command in the queue, while that is a slider's and is still to be sent. */
let unsent: {name: string; value: string} | undefined;

export function onNews(listener: (news: Update) => void): void {
  listeners.push(listener);
}

function hear(news: Update): void {
  batch(() => {
    offline.value = false;
    for (const part of Object.keys(known) as (keyof typeof known)[]) {
      if (part in news || (news.fresh && part !== 'crowd')) (known[part] as {value: unknown}).value = news[part];
    }
    machine.value = news.session?.machine ?? machine.value;
    remember('machine', machine.value);
    listeners.forEach(listener => listener(news));
  });
}

/** Follows one machine's news, or the first machine's if there is no name. */
export function follow(name: string): void {
  machine.value = name;
  unsent = undefined;
  remember('machine', name);
  stream?.close();
  clearTimeout(retry);
  // A browser has only a few connections for each address, so hidden tabs give theirs up.
  if (document.hidden && stream) return;
  stream = new EventSource(`events?${new URLSearchParams({machine: name, interest: name ? 'named' : 'any'}).toString()}`);
  stream.onmessage = (event: MessageEvent<string>) => hear(JSON.parse(event.data) as Update);
  stream.onerror = () => {
    stream?.close();
    offline.value = true;
    retry = window.setTimeout(() => follow(machine.value), 1000);
  };
}

/** Keeps a game's pause while the page is hidden. Tabs take turns to hold the one connection that this needs. */
function stayPresent(): void {
  let leave: (() => void) | undefined;
  const wait = (): void => void navigator.locks.request(location.pathname, async () => {
    const presence = new EventSource('events?interest=none');
    await new Promise<void>(done => {
      leave = done;
      presence.onerror = () => setTimeout(done, 1000);
    });
    presence.close();
    if (leave) wait();
  });
  // A page that is left may be kept, frozen, for the Back button.
  addEventListener('pagehide', () => {
    leave?.();
    leave = undefined;
  });
  addEventListener('pageshow', event => event.persisted && wait());
  wait();
}

export function connect(): void {
  document.addEventListener('visibilitychange', () => follow(machine.value));
  follow(machine.value);
  stayPresent();
}

/** Throws what the server said if it refuses. */
export async function request(route: string, query: Record<string, string> = {}, body?: object): Promise<Response> {
  const address = `${route}?${new URLSearchParams({machine: machine.peek(), ...query}).toString()}`;
  const response = await fetch(address, body && {method: 'POST', body: JSON.stringify(body)}).catch(() => {
    throw new Error(DISCONNECTED);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Runs a job after all those before it. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  unsent = undefined;
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

/** Sends a command to the machine that is shown now, and says what it answers. */
export function attempt(name: string, details: object = {}): Promise<void> {
  const query = {machine: machine.peek()};
  return inTurn(async () => {
    if (unsent === details) unsent = undefined;
    const report = await (await request('command', query, {command: name, ...details})).text();
    if (report) say(report);
  });
}

/** Does the same, and says a refusal too. */
export const command = (name: string, details: object = {}): void => void attempt(name, details).catch(complain);

/** Tunes a param in turn with the other commands. Of its values that wait side by side, only the newest is sent. */
export function slide(name: string, value: string): void {
  if (unsent?.name === name) unsent.value = value;
  else {
    const change = {name, value};
    command('tune', change);
    unsent = change;
  }
}

/** Wraps a job so that one runs at a time, and of those that wait only the newest. */
export function newestOnly<A>(job: (argument: A) => Promise<unknown>): (argument: A) => void {
  let running = false;
  let waiting: [A] | undefined;
  const drain = async (): Promise<void> => {
    running = true;
    while (waiting) {
      const [next] = waiting;
      waiting = undefined;
      await job(next).catch(complain);
    }
    running = false;
  };
  return argument => {
    waiting = [argument];
    if (!running) void drain();
  };
}
