// What the server sends. Most are Java records of the same names, in tools/debugger, tools/diagram and cli.
// EventStream writes Session and Update; Problem is ProblemView, Verdict is TestRun.Item, and FormField is Forms.Field.

export interface Session {
  machine: string;
  mode: 'none' | 'game' | 'sandbox' | 'recording';
  gone: boolean;
  paused: boolean;
  canPause: boolean;
  hits: {machine: string; why: string}[];
  warnings: string[];
}

export interface StateView { path: string; name: string; parent: string; isLayer: boolean; isUse: boolean; isLeaf: boolean }

export interface Outline {
  name: string;
  file: string;
  variant: string;
  variants: string[];
  revision: number;
  tickRate: number;
  states: StateView[];
  lanes: string[];
  timers: string[];
  triggers: string[];
}

type Pair = [string, string];

export interface TickSummary {
  tick: number;
  mark: string;
  lanes: Pair[];
  timers: Pair[];
  steps: Pair[];
  paused: string[];
  entered: string[];
  triggers: string[];
  moves: Pair[];
  hit: string;
}

export interface Problem {
  severity: 'error' | 'warning';
  code: string;
  file: string;
  line: number;
  from: number;
  to: number;
  message: string;
  sourceLine: string;
  remedy: string;
}

export interface Param { name: string; type: string; text: string; saved: string; value: string; by: string; from: string }
export interface Switch { name: string; kind: string; value: string; choices: string[] }
export interface Button { name: string; waiting: boolean; fields: {name: string; type: string; value: string; words: string[]}[] }
export interface Marker { id: number; tick: number; lane: string; words: string }
export interface Difference { from: number; to: number; was: string }
export interface Inputs { answers: Switch[]; triggers: Button[]; sends: string[]; given: Marker[]; differences: Difference[] }

export interface Part { text: string; words: string; mark: string; parts: Part[] }

export interface Try {
  key: string;
  state: string;
  priority: number;
  target: string;
  guard: string;
  place: string;
  outcome: string;
  reason: string;
  early: boolean;
  parts: Part[];
}

export interface TickView {
  tick: number;
  seen: boolean;
  failure: string;
  triggers: string[];
  transitions: Try[];
  timers: Part[];
  actions: string[];
  vars: string[];
  mark: string;
  edited: boolean;
  deliveries: string[];
  pauses: string[];
  answers: string[];
  waiting: string[];
  params: Param[];
  switches: Switch[];
}

export interface Point { x: number; y: number }
export interface Rect extends Point { width: number; height: number }
export interface Row { transition: string | null; priority: number; indent: number; lines: string[] }
export interface Shape { id: string; state: string; style: string; title: string; marks: string; at: Rect; rule: number; rows: Row[] }
export interface Link { id: string; isChoice: boolean; transitions: string[]; points: Point[]; label: Rect; rows: Row[] }
export interface Drawing { across: boolean; note: string; boxes: Shape[]; arrows: Link[] }

export interface Entry { id: string; name: string; kind: 'machine' | 'base' | 'scenarios' | 'sheet'; stamp: string; writable: boolean }
export interface Place { file: string; from: number; to: number }
export interface Written extends Place { state: string; transition: string | null }
export interface Verdict { isRule: boolean; name: string; file: string; offset: number; verdict: string; notes: string[]; hasPlay: boolean }

/** Each event holds the parts that have changed. */
export interface Update {
  fresh?: boolean;
  session?: Session;
  crowd?: [name: string, state: string, gone: boolean][];
  definition?: Outline;
  breakpoints?: {states: string[]; conditions: string[]};
  stop?: {count: number; index: number; why: string};
  params?: {params: Param[]; fixed: boolean};
  problems?: Problem[];
  inputs?: Inputs;
  history?: {first: number; last: number; frames: TickSummary[]};
  folder?: {root: string; first: string; files: Entry[]};
  written?: {file: string; sources: string[]; isSound: boolean; places: Written[]};
  verdicts?: {isDone: boolean; items: Verdict[]};
}

export type Texts = Record<string, string>;
export type Address = (string | number)[];
export interface Edited { texts: Texts; state: string | null; transition: string | null; report: string }
export interface FormField { address: Address; label: string; text: string; from: string; help: string; transition: string | null }
export interface Section { title: string; kind: 'keys' | 'list' | 'names' | 'timers' | 'transitions'; address: Address; help: string; fields: FormField[] }
export interface Form { state: string; transition: string | null; title: string; from: string; isInitial: boolean; sections: Section[] }
export interface Suggestion { label: string; detail: string; from: number; text: string; isFiltered?: boolean }
export interface Diagnostic { from: number; to: number; severity: 'error' | 'warning'; message: string; fixes: {title: string; texts: Texts}[] }
export interface Cell { text: string; from: number; to: number }
