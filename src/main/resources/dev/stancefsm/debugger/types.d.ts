// What the debugger sends, as `EventStream`, `Views` and `TickView` write it, and the page's elements.

/** An event of the stream has the parts that have changed. */
interface News {
  fresh?: true;
  session?: Session;
  /** Each machine's name and state. */
  crowd?: [string, string][];
  definition?: Definition;
  stop?: Stop;
  breakpoints?: string[];
  params?: Params;
  problems?: Problem[];
  inputs?: Inputs;
  history?: { first: number; last: number; frames: Frame[] };
}

interface Session {
  machine: string; machines: string[]; mode: 'game' | 'sandbox' | 'recording' | 'none';
  gone: boolean; paused: boolean; canPause: boolean;
  hits: { machine: string; state: string }[]; warnings: string[];
}

/** States and transitions are listed by id. */
interface Definition {
  file: string; revision: number; tickRate: number; states: string[]; transitions: string[];
  lanes: { path: string; name: string }[]; timers: string[]; triggers: string[];
}

interface Stop { index: number; state: string }

interface Params { params: Param[]; fixed: boolean }
interface Param { name: string; type: string; text: string; saved: string; value: string; by: 'file' | 'own' | 'page' | 'game' }

interface Problem {
  severity: string; code: string; file: string; line: number;
  message: string; sourceLine: string; caret: number; remedy: string;
}

interface Inputs { answers: Answer[]; triggers: Trigger[]; sends: string[] }
interface Answer { name: string; kind: string; value: string; choices: string[] }
interface Trigger { name: string; waiting: boolean; fields: { name: string; type: string; value: string; words: string[] }[] }

/** A tick as the timeline and the diagram show it. */
interface Frame {
  tick: number; mark: string; entered: string[]; triggers: string[];
  lanes: [lane: string, state: string][];
  timers: [name: string, left: number | 'consumed' | 'forever'][];
  moves: [transition: string, to: string][];
}

/** A tick in words. */
interface Tick {
  tick: number; seen: boolean; edited: boolean; mark: string; failure: string;
  triggers: string[]; deliveries: string[]; pauses: string[]; answers: string[]; actions: string[];
  waiting: string[]; vars: string[]; transitions: Try[]; timers: Part[]; params: Param[]; switches: Answer[];
}
interface Try {
  key: string; state: string; priority: number; target: string; guard: string;
  place: string; outcome: string; reason: string; early: boolean; parts: Part[];
}
interface Part { text: string; words: string; mark: string; parts: Part[] }

/** The elements of index.html, by id. */
type Elements = Record<string, HTMLElement>
  & Record<'back' | 'play' | 'step' | 'latest' | 'revert' | 'write', HTMLButtonElement>
  & Record<'find' | 'machine-search' | 'scrub', HTMLInputElement>
  & { 'break-on': HTMLSelectElement; timeline: HTMLCanvasElement };

/** What an element can be given to hold. False and empty text are left out. */
type Content = Node | string | false | Content[];
