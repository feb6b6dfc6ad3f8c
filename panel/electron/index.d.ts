import type { HandlerDetails, Session, WebContents, WebPreferences, WindowOpenHandlerResponse } from 'electron';
import type { Failure, Notifications, SessionMethods, Tools } from './protocol';

export type * from './protocol';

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
  /**
   * The tab with that `webContents.id`, if the chat panel may attach it to a message: `tabs: [{ id, url }]` in `ask`,
   * `begin` or `loop.begin`. Without this, an attached tab reads as closed unless the agent has worked there.
   */
  find?(id: number): WebContents | null | undefined;
  activate(tab: WebContents): void | Promise<void>;
  close(tab: WebContents): void | Promise<void>;
}

/**
 * Adds a tab to the strip and returns it. Given a `webContents`, the tab must show that one. Otherwise it is empty, and
 * has `webPreferences` added to the browser's own: they keep a link from a sandboxed frame in its sandbox.
 */
export type CreateTab = (webContents?: WebContents, webPreferences?: WebPreferences) => WebContents;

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
   * Serves `window.schaiHost` in the main frame of `panel`, if its page was loaded from `url` or from below it.
   * Give an origin, such as `https://chat.example.com`, to trust all of it.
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
export type Reply<T> = { result: T; error?: undefined } | { result?: undefined; error: Failure };

/**
 * The params and the result of each request that the package passes on. It greets each new host itself, and ignores
 * `browser` in a `hello` from the panel.
 */
export type Methods = Tools &
  Omit<SessionMethods, 'mcp' | 'alone' | `settings.${string}`> &
  Pick<SessionMethods, 'settings.forget'>;

declare global {
  interface Window {
    /** Defined in the chat panel alone. */
    schaiHost: Client;
  }
}

export {};
