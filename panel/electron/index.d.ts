import type { HandlerDetails, Session, WebContents, WindowOpenHandlerResponse } from 'electron';

/**
 * Joins the browser to schai-host. Call it once, in the main process. The binary starts with the first request.
 * Before Electron 42.4.1 every request fails with `unsupported`.
 */
export function startHost(options: Options): Host;

/** The script for the chat panel's `webPreferences.preload`. It defines `window.schaiHost`, a {@link Client}. */
export const preload: string;

export interface Options {
  /** The schai-host binary. A path inside `app.asar` is taken to mean `app.asar.unpacked`. */
  binary: string;
  /** The host refuses what this version of the browser cannot do. */
  browser: { name: string; version: string };
  tabs: Tabs;
  /** The language of views, toasts and messages. By default it follows the system. */
  lang?: Lang;
  /** More arguments for `schai-host serve --relay`, such as `['--record', file]`. */
  args?: string[];
  /** Receives the host's stderr. */
  log?(text: string): void;
  /** The host has let go of a debugger that the browser also uses: set your own Fetch patterns again here. */
  released?(tab: WebContents): void;
}

/** The browser's own tab strip. */
export interface Tabs {
  /** The tab that the person is looking at. */
  active(): WebContents | null | undefined;
  activate(tab: WebContents): void | Promise<void>;
  close(tab: WebContents): void | Promise<void>;
}

/** Adds a tab to the strip and returns it. Given a `webContents`, the tab must show that one; otherwise it is empty. */
export type CreateTab = (webContents?: WebContents) => WebContents;

/** The browser's own handlers, as Electron takes them. */
export interface PermissionHandlers {
  request?: Parameters<Session['setPermissionRequestHandler']>[0];
  check?: Parameters<Session['setPermissionCheckHandler']>[0];
}

/** What both the main process and the chat panel can do. */
export interface Client {
  /** Sends one request. It never rejects: a failure is a reply with `error`, which survives the context bridge. */
  call<M extends keyof Methods>(method: M, params?: Methods[M]['params']): Promise<Reply<Methods[M]['result']>>;
  /** Listens to a notification, and returns the function that stops listening. */
  on<N extends keyof Notifications>(name: N, listener: (params: Notifications[N]) => void): () => void;
}

export interface Host extends Client {
  /**
   * Serves `window.schaiHost` in the main frame of `panel`, while it shows `url` (query and fragment aside).
   * The agent stops when the panel closes, crashes or navigates.
   */
  connectPanel(panel: WebContents, url: string): void;
  /**
   * Makes the handler for `opener.setWindowOpenHandler`. While the agent acts there, a new tab stays blank until the
   * host has set its guard. At other times Chromium loads it, with its opener and under the rules of SameSite.
   */
  windowOpenHandler(opener: WebContents, createTab: CreateTab): (details: HandlerDetails) => WindowOpenHandlerResponse;
  /**
   * Sets both of the session's permission handlers. A tab that the agent is using gets only full screen and writing to
   * the clipboard. So does any other, unless `handlers` decide.
   */
  guardPermissions(session: Session, handlers?: PermissionHandlers): void;
  /** Whether the agent is acting in `opener`. Your own `will-prevent-unload` listener must then do nothing. */
  holds(opener: WebContents): boolean;
  /** Lets go of every tab and ends the host for good. */
  close(): Promise<void>;
}

export type Lang = 'ru' | 'en';
export type Rule = 'bank' | 'lan' | 'system' | 'user';
export type Reply<T> = { result: T; error?: undefined } | { result?: undefined; error: Failure };

export interface Failure {
  code:
    | 'bad_request'
    | 'too_large'
    | 'no_tab'
    | 'tab_changed'
    | 'busy'
    | 'denied'
    | 'control_off'
    | 'stopped'
    | 'unsupported'
    | 'unknown_ref'
    | 'stale_ref'
    | 'not_actionable'
    | 'bad_value'
    | 'secret_field'
    | 'file_input'
    | 'load_failed'
    | 'timeout'
    | 'model_failed'
    | 'declined'
    | 'internal';
  message: string;
  data?: Partial<Page> & { rule?: Rule; remedy?: string; details?: string };
}

type Method<Params, Result> = { params: Params; result: Result };
type Nothing = Record<string, never>;

export interface Tools {
  page_open: Method<{ url?: string; back?: boolean; confirm?: boolean }, Page>;
  page_read: Method<
    { find?: string; scroll?: 'down' | 'up' | 'left' | 'right' | 'start' | 'end'; ref?: string; offset?: number },
    Page
  >;
  page_click: Method<
    {
      ref?: string;
      text?: string;
      hover?: boolean;
      double?: boolean;
      right?: boolean;
      hold?: 'Ctrl' | 'Shift';
      at?: [number, number];
      confirm?: boolean;
    },
    Page
  >;
  page_type: Method<
    {
      ref?: string;
      text?: string;
      append?: boolean;
      select?: string;
      key?: string;
      times?: number;
      submit?: boolean;
      confirm?: boolean;
    },
    Page
  >;
  page_fill: Method<
    { fields: { ref: string; value: string | string[] | boolean }[]; submit?: string; confirm?: boolean },
    Page
  >;
  page_wait: Method<{ text?: string; element?: string; gone?: string; timeout_ms?: number }, Page>;
  page_drag: Method<
    { ref: string; to?: string; place?: 'before' | 'after'; by?: [number, number]; confirm?: boolean },
    Page
  >;
}

export interface Methods extends Tools {
  /** The package greets each new host itself. `browser` is ignored when it comes from the panel. */
  hello: Method<
    { lang?: Lang; browser?: Options['browser']; control?: boolean; consent?: boolean; first_ref?: number },
    { protocol: number; version: string; control: boolean; tools: Tool[] }
  >;
  /** With `may: 'read'`, here or in `ask`, the errand can only read. */
  begin: Method<
    { task?: string; may?: 'read' },
    { tab: { url: string; title: string } | { denied: Rule } | null; tools: Tool[] }
  >;
  control: Method<{ enabled: boolean }, { enabled: boolean }>;
  stop: Method<Nothing, Nothing>;
  ask: Method<
    { task: string; stream?: boolean; may?: 'read' },
    { answer: string; steps: number; ended: 'answer' | 'ceiling' | 'repeat'; tokens: number }
  >;
  /** Has the agent take up a stored conversation, or with no turns start a new one. */
  resume: Method<{ turns: { question: string; answer: string }[] }, Nothing>;
  say: Method<{ text: string }, Nothing>;
  answer: Method<{ id: number; allow: boolean; always?: boolean; unseen?: boolean }, Nothing>;
}

export interface Notifications {
  toast: { text: string; name?: string };
  /** A step waits for `answer`, after `hello` with `consent`. Otherwise the package shows a message box. */
  question: Question;
  question_ended: { id: number };
  /** All that the errand has typed, sent and asked so far. */
  receipt: { entries: ReceiptEntry[] };
  /** For the person only: `url` is whole, so keep it from the model and from logs. */
  handoff: { url: string; method: string; rule: Rule };
  /** All that the model has written so far in a step, after `ask` with `stream`. */
  draft: { step: number; text: string };
  /** The errand waits for the person to come back to its tab, or goes on. */
  waiting: { waiting: boolean };
  /** Follows each step of an `ask`. */
  step: {
    step: number;
    summary: string;
    tool?: keyof Tools;
    params?: object;
    text?: string;
    url?: string;
    title?: string;
    view?: string;
    error?: Failure;
  };
}

export interface Question {
  id: number;
  kind: 'pay' | 'erase' | 'access' | 'share' | 'send' | 'site';
  site: string;
  /** The whole question. */
  text: string;
  /** Its first sentence, which says what will happen. */
  what: string;
  total?: string;
  /** The words that would be passed on, where they came from, and who would get them. */
  words?: string;
  from?: string;
  to?: string;
  /** The answer may say `always`, for later words to that site. */
  always?: boolean;
}

export interface ReceiptEntry {
  kind: 'typed' | 'sent' | 'asked';
  site: string;
  text: string;
  field?: string;
  /** `unknown` means that it may have gone through. */
  outcome?: 'done' | 'failed' | 'blocked' | 'unknown' | 'allowed' | 'declined' | 'unanswered';
}

/** A tool as a model is told of it; `parameters` is JSON Schema. */
export interface Tool {
  name: keyof Tools;
  description: string;
  parameters: object;
}

export interface Page {
  snapshot: Snapshot;
  /** The snapshot and the notes as text for a model. */
  view: string;
  notes?: string[];
}

export interface Snapshot {
  url: string;
  title: string;
  text: string;
  headings?: string[];
  selection?: string;
  elements: Element[];
  more?: { characters: number; elements: number; offset: number };
  settled: boolean;
}

type State =
  | 'checked'
  | 'mixed'
  | 'pressed'
  | 'expanded'
  | 'selected'
  | 'disabled'
  | 'readonly'
  | 'required'
  | 'invalid'
  | 'redacted'
  | 'filled'
  | 'current'
  | 'multiline'
  | 'on_hover'
  | 'draggable'
  | 'droppable';

export interface Element extends Partial<Record<State, boolean>> {
  ref: string;
  role: string;
  name: string;
  value?: string;
  options?: string[];
  more_options?: number;
  href?: string;
  context?: string;
  input?: string;
  sort?: 'ascending' | 'descending';
  colour?: string;
  asks?: 'pay' | 'erase' | 'access';
}

declare global {
  interface Window {
    /** Defined in the chat panel alone. */
    schaiHost: Client;
  }
}

export {};
