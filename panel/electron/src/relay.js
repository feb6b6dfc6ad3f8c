// Answers the relay.* messages of one host process with the browser's tabs. It decides nothing.
'use strict';

const { Attachment } = require('./attachment');
const { answerUnload, closeBoxes } = require('./dialogs');
const { saveUnasked } = require('./downloads');
const { HeldTab } = require('./newtab');
const { PromptBox } = require('./prompt');

/** How long a window may take to get the focus back from a message box. */
const REFOCUS_MS = 1000;

/**
 * @typedef {object} Tab a tab that the host has been told of; it can name no other webContents
 * @property {Electron.WebContents} contents
 * @property {() => void} forget takes our listeners off it
 * @property {Attachment} [attachment]
 * @property {HeldTab} [held]
 */

class RelayError extends Error {
  /**
   * @param {'no_tab' | 'refused' | 'detached' | 'cdp'} code
   * @param {unknown} cause
   */
  constructor(code, cause) {
    super(cause instanceof Error ? cause.message : String(cause));
    this.code = code;
  }
}

class Relay {
  #options;
  #notify;
  /** @type {Map<number, Tab>} */
  #tabs = new Map();
  #known;
  /** @type {Set<Electron.Session>} those of the tabs, whose downloads are watched */
  #sessions = new Set();
  /** @type {Set<number>} the tabs whose new tabs are held */
  #holding = new Set();
  /** Whether those may leave a page that asks to stay. */
  #mayLeave = false;
  /** @type {PromptBox | undefined} */
  #box;
  /** @type {{tab?: Electron.WebContents | null, until: number}} the tab that was in sight when the box opened */
  #behindBox = { until: 0 };

  /**
   * @param {Pick<import('../index').Options, 'tabs' | 'released'>} options
   * @param {(method: string, params: object) => void} notify
   * @param {Map<number, WeakRef<Electron.WebContents>>} known the tabs that this host or an earlier one was told of
   */
  constructor(options, notify, known = new Map()) {
    this.#known = known;
    this.#options = options;
    this.#notify = notify;
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  async handle(method, params) {
    const { id } = params;
    try {
      this.#notify('relay.result', { id, result: (await this.#answer(method, params)) ?? {} });
    } catch (cause) {
      const { code, message } = cause instanceof RelayError ? cause : new RelayError('cdp', cause);
      this.#notify('relay.result', { id, error: { code, message } });
    }
  }

  /** @param {Electron.WebContents} opener */
  holds(opener) {
    return this.#holding.has(opener.id);
  }

  /**
   * Whether the agent is in the tab, or was not long ago.
   * @param {Electron.WebContents} contents
   */
  uses(contents) {
    return this.#tabs.get(contents.id)?.attachment !== undefined;
  }

  /**
   * Keeps a new tab blank until the host admits it, closes it or ends the hold.
   * @param {Electron.WebContents} opener
   * @param {Electron.WebContents} contents
   * @param {Electron.HandlerDetails} details
   */
  hold(opener, contents, details) {
    this.#track(contents).held = new HeldTab(contents, details);
    this.#notify('relay.opened', { tabId: contents.id, openerId: opener.id });
  }

  /** The host has gone: leaves every tab as if it had never been there. */
  close() {
    this.#dismiss();
    this.#release();
    for (const tab of this.#tabs.values()) {
      this.#detach(tab);
      tab.forget();
    }
    this.#tabs.clear();
    this.#sessions.forEach((session) => session.off('will-download', this.#onDownload));
  }

  /** @type {(event: Electron.Event, item: Electron.DownloadItem, contents?: Electron.WebContents) => void} */
  #onDownload = (event, item, contents) => {
    if (contents && this.uses(contents)) saveUnasked(event, item);
  };

  /**
   * Nothing here waits before it reaches the debugger, so commands keep their order.
   * @param {string} method
   * @param {any} params
   * @returns {object | void | Promise<object | void>}
   */
  #answer(method, params) {
    if (method === 'relay.tab') return { tab: this.#describe(params.tabId) };
    if (method === 'relay.release') return this.#release();
    if (method === 'relay.prompt') return this.#prompt(params.prompt);
    if (method === 'relay.answer') return this.#box?.answer.then((allow) => ({ allow }));
    if (method === 'relay.dismiss') return this.#dismiss();

    const tab = this.#tabs.get(params.tabId);
    if (!tab) throw new RelayError('no_tab', `no tab ${params.tabId}`);
    switch (method) {
      case 'relay.attach':
        return this.#attach(tab);
      case 'relay.detach':
        return this.#detach(tab);
      case 'relay.send':
        return this.#send(tab, params);
      case 'relay.blank':
        return tab.contents.loadURL('about:blank');
      case 'relay.activate':
        return this.#ask('activate', tab);
      case 'relay.close':
        tab.held = undefined;
        return this.#ask('close', tab);
      case 'relay.hold':
        this.#mayLeave = params.leave === true;
        return void this.#holding.add(params.tabId);
      case 'relay.admit':
        if (this.#holding.size > 0) this.#holding.add(params.tabId);
        return this.#letGo(tab);
      default:
        throw new RelayError('cdp', `unknown message ${method}: update schai-host-electron`);
    }
  }

  /** @param {import('./prompt').Prompt} prompt */
  #prompt(prompt) {
    this.#dismiss();
    const tab = this.#active();
    this.#box = new PromptBox(prompt);
    this.#behindBox = { tab, until: Infinity };
  }

  #dismiss() {
    if (!this.#box) return;
    this.#box.dismiss();
    this.#box = undefined;
    this.#behindBox.until = performance.now() + REFOCUS_MS;
  }

  /** A browser that goes by its focused window knows of no active tab while our box has the focus. */
  #active() {
    const { tab, until } = this.#behindBox;
    return this.#options.tabs.active() ?? (performance.now() < until ? tab : null);
  }

  /** @param {number} [tabId] */
  #describe(tabId) {
    const contents = tabId ? this.#known.get(tabId)?.deref() : this.#active();
    if (!contents || contents.isDestroyed()) return null;
    this.#track(contents);
    return { id: contents.id, url: contents.getURL() || 'about:blank', title: contents.getTitle() };
  }

  /** @param {Electron.WebContents} contents */
  #track(contents) {
    const tabId = contents.id;
    let tab = this.#tabs.get(tabId);
    if (!tab) {
      const onDestroyed = () => {
        this.#tabs.delete(tabId);
        this.#notify('relay.closed', { tabId });
      };
      const stopAnswering = answerUnload(contents, () => this.#mayLeave && this.holds(contents));
      const forget = () => {
        stopAnswering();
        contents.off('destroyed', onDestroyed);
      };
      tab = { contents, forget };
      this.#tabs.set(tabId, tab);
      this.#known.set(tabId, new WeakRef(contents));
      contents.once('destroyed', onDestroyed);
      if (!this.#sessions.has(contents.session)) {
        this.#sessions.add(contents.session.on('will-download', this.#onDownload));
      }
    }
    return tab;
  }

  /** @param {Tab} tab */
  async #attach(tab) {
    const { contents } = tab;
    const tabId = contents.id;
    try {
      tab.attachment ??= new Attachment(
        contents.debugger,
        (event) => {
          if (event.method === 'Page.javascriptDialogClosed') closeBoxes(contents);
          this.#notify('relay.event', { tabId, ...event });
        },
        () => {
          tab.attachment = undefined;
          this.#notify('relay.detached', { tabId, reason: 'target_closed' });
        },
      );
    } catch (cause) {
      throw new RelayError('refused', cause);
    }
    if (tab.held) await tab.held.blank;
    else if (!contents.getURL() && !contents.isLoading()) await contents.loadURL('about:blank');
  }

  /** @param {Tab} tab */
  #detach(tab) {
    const { attachment, contents } = tab;
    tab.attachment = undefined;
    if (!contents.isDestroyed() && attachment?.release()) queueMicrotask(() => this.#options.released?.(contents));
  }

  /**
   * @param {Tab} tab
   * @param {{method: string, params?: object, sessionId?: string}} command
   */
  async #send(tab, { method, params, sessionId }) {
    const { attachment } = tab;
    if (!attachment) throw new RelayError('detached', 'the debugger is not attached');
    try {
      const answer = attachment.send(method, params ?? {}, sessionId);
      tab.held?.waitFor(answer);
      return await answer;
    } catch (cause) {
      // Electron gives a failure no code, and rejects pending commands just before it reports a detach.
      const gone = tab.attachment !== attachment || tab.contents.isDestroyed() || !tab.contents.debugger.isAttached();
      throw new RelayError(gone ? 'detached' : 'cdp', cause);
    }
  }

  /**
   * Runs one of the browser's callbacks. What it returns is not for the host.
   * @param {'activate' | 'close'} callback
   * @param {Tab} tab
   */
  async #ask(callback, tab) {
    await this.#options.tabs[callback](tab.contents);
  }

  /** @param {Tab} tab */
  async #letGo(tab) {
    const { held } = tab;
    tab.held = undefined;
    return { loading: (await held?.letGo()) ?? false };
  }

  #release() {
    this.#holding.clear();
    for (const tab of this.#tabs.values()) void this.#letGo(tab);
  }
}

exports.Relay = Relay;
