// The part of Electron's WebContents that the package and the example use, on a page of a real Chromium.
'use strict';

const { EventEmitter, once } = require('node:events');
const { readFileSync } = require('node:fs');
const { Debugger } = require('./debugger');
const { dialog, session } = require('./services');

let lastId = 0;

/** Runs in the page: gives a preload script what a sandboxed renderer has, which is 'electron' and no other module. */
function runPreload(preload) {
  const toMain = globalThis.standInToMain;
  const replies = [];
  const listeners = new Map();
  globalThis.standInFromMain = ({ id, value, channel, args }) =>
    channel ? listeners.forEach((its, listener) => its === channel && listener({}, ...args)) : replies[id](value);
  const electron = {
    contextBridge: { exposeInMainWorld: (name, api) => (globalThis[name] = api) },
    ipcRenderer: {
      invoke: (channel, ...args) =>
        new Promise((resolve) => toMain(JSON.stringify({ id: replies.push(resolve) - 1, channel, args }))),
      on: (channel, listener) => listeners.set(listener, channel),
      removeListener: (_channel, listener) => listeners.delete(listener),
    },
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  });
}

class WebContents extends EventEmitter {
  #id = ++lastId;
  #cdp;
  #page;
  #debugger;
  #firstLoad;
  #handlers = new Map();
  #title = '';
  #loading = false;
  #destroyed = false;
  #boxes = new Set();
  #body;
  session = session.defaultSession;
  mainFrame = { url: '' };
  ipc = { handle: (channel, handler) => this.#handlers.set(channel, handler) };
  navigationHistory = { clear: () => this.#clearHistory() };

  /** @param page a promise of the page's `{targetId, sessionId}` */
  constructor(cdp, page, { preload } = {}) {
    super();
    this.#cdp = cdp;
    const loaded = new Promise((resolve) => (this.#firstLoad = resolve));
    this.#page = page.then(async ({ targetId, sessionId }) => {
      this.targetId = targetId;
      cdp.on(sessionId, (method, params) => this.#event(method, params));
      await cdp.send('Page.enable', {}, sessionId);
      if (preload) {
        const source = `if (window === top) (${runPreload})((require) => {${readFileSync(preload, 'utf8')}})`;
        await cdp.send('Runtime.enable', {}, sessionId);
        await cdp.send('Runtime.addBinding', { name: 'standInToMain' }, sessionId);
        await cdp.send('Page.addScriptToEvaluateOnNewDocument', { source }, sessionId);
      }
      return sessionId;
    });
    this.#debugger = new Debugger(
      cdp,
      Promise.all([page, loaded]).then(([{ targetId }]) => targetId),
    );
    this.on('-cancel-dialogs', () => {
      this.#boxes.forEach((box) => box.abort());
      this.#boxes.clear();
    });
  }

  /** For the stand-in's browser: resolves once the page's events reach this object. */
  get listening() {
    return this.#page;
  }
  get id() {
    return this.#id;
  }
  get debugger() {
    return this.#alive(this.#debugger);
  }
  getURL() {
    return this.#alive(this.mainFrame.url);
  }
  getTitle() {
    return this.#alive(this.#title);
  }
  isLoading() {
    return this.#alive(this.#loading);
  }
  isDestroyed() {
    return this.#destroyed;
  }
  setWindowOpenHandler(handler) {
    this.windowOpenHandler = handler;
  }
  focus() {
    this.#post('Page.bringToFront');
  }
  send(channel, ...args) {
    this.#toRenderer({ channel, args });
  }

  /** Chromium forgets a request to close a page that is just committing a navigation, so it is repeated. */
  close() {
    if (this.#destroyed) return;
    this.#page.then(() => this.#cdp.send('Target.closeTarget', { targetId: this.targetId })).catch(() => {});
    setTimeout(() => this.close(), 500).unref();
  }

  /** A load has no initiator, as if it were typed, so all of the site's cookies go with it: also with a body. */
  async loadURL(url, { httpReferrer, postData, extraHeaders } = {}) {
    this.#loading = this.#alive(true);
    const finished = once(this, 'did-finish-load');
    if (postData) {
      this.#body = {
        type: extraHeaders.replace(/^Content-Type: /, ''),
        bytes: Buffer.concat(postData.map(({ bytes }) => bytes)),
      };
    }
    if (postData || this.listenerCount('will-redirect') > 0) {
      await this.#send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    }
    const { errorText } = await this.#send('Page.navigate', { url, referrer: httpReferrer?.url });
    if (errorText) throw new Error(`${errorText} loading '${url}'`);
    await finished;
  }

  async executeJavaScript(expression, userGesture = false) {
    const { result, exceptionDetails } = await this.#send('Runtime.evaluate', {
      expression,
      userGesture,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /** For the stand-in's browser: the page was there already, and has had its first load. */
  adopted({ url, title }) {
    this.#title = title;
    this.#navigated(url);
  }

  /** For the stand-in's browser: the page's title may have changed. */
  described({ title }) {
    this.#title = title;
  }

  /** For tests: a renderer has called ipcRenderer.invoke. */
  invoked(event, channel, ...args) {
    return this.#handlers.get(channel)(event, ...args);
  }

  /** For the stand-in's browser: the page has closed. */
  destroy() {
    this.#debugger.detach();
    this.#destroyed = true;
    this.emit('destroyed');
  }

  #alive(value) {
    if (this.#destroyed) throw new TypeError('Object has been destroyed');
    return value;
  }

  async #send(method, params) {
    return this.#cdp.send(method, params, await this.#page);
  }

  #post(method, params) {
    this.#send(method, params).catch(() => {}); // The page has closed.
  }

  /** Chromium refuses this for a moment after a commit; Electron's own call does not go through CDP. */
  #clearHistory() {
    this.#send('Page.resetNavigationHistory').catch(
      () => this.#destroyed || setTimeout(() => this.#clearHistory(), 10).unref(),
    );
  }

  #toRenderer(message) {
    this.#post('Runtime.evaluate', { expression: `standInFromMain(${JSON.stringify(message)})` });
  }

  #paused(params) {
    const { requestId, request, frameId, redirectedRequestId } = params;
    let prevented = false;
    if (redirectedRequestId) {
      const isMainFrame = frameId === this.targetId;
      this.emit('will-redirect', { url: request.url, isMainFrame, preventDefault: () => (prevented = true) });
    }
    if (prevented) this.#post('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    else this.#addBody(params);
  }

  /** CDP cannot start a navigation with a body, but it can give one to the request. */
  #addBody({ requestId, request }) {
    const body = this.#body;
    this.#body = undefined;
    if (!body) return this.#post('Fetch.continueRequest', { requestId });
    const headers = Object.entries({ ...request.headers, 'Content-Type': body.type }).map(([name, value]) => ({
      name,
      value,
    }));
    this.#post('Fetch.continueRequest', {
      requestId,
      method: 'POST',
      postData: body.bytes.toString('base64'),
      headers,
    });
  }

  /**
   * beforeunload is settled on the spot, before a debugger can answer. The others get a message box, which stays
   * open when a debugger answers.
   */
  #runDialog({ type, message }) {
    if (type === 'beforeunload') {
      let accept = false;
      this.emit('will-prevent-unload', { preventDefault: () => (accept = true) });
      this.#post('Page.handleJavaScriptDialog', { accept });
    } else if (type !== 'prompt') {
      const box = new AbortController();
      this.#boxes.add(box);
      dialog.showMessageBox({ message, signal: box.signal });
    }
  }

  #navigated(url) {
    this.mainFrame.url = url;
    this.#firstLoad();
  }

  async #event(method, params) {
    if (method === 'Page.frameNavigated' && !params.frame.parentId) {
      this.#navigated(params.frame.unreachableUrl ?? params.frame.url + (params.frame.urlFragment ?? ''));
      this.emit('did-navigate', {}, this.mainFrame.url);
    } else if (method === 'Page.navigatedWithinDocument' && params.frameId === this.targetId) {
      this.#navigated(params.url);
    } else if (method === 'Page.loadEventFired') {
      const answer = await this.#cdp.send('Target.getTargetInfo', { targetId: this.targetId }).catch(() => undefined);
      if (answer) this.described(answer.targetInfo);
      this.#loading = false;
      this.emit('did-finish-load');
    } else if (method === 'Fetch.requestPaused') {
      this.#paused(params);
    } else if (method === 'Page.javascriptDialogOpening') {
      this.#runDialog(params);
    } else if (method === 'Page.windowOpen') {
      this.askedToOpen = params.url;
    } else if (method === 'Runtime.bindingCalled') {
      const { id, channel, args } = JSON.parse(params.payload);
      this.#toRenderer({
        id,
        value: await this.invoked({ sender: this, senderFrame: this.mainFrame }, channel, ...args),
      });
    }
  }
}

exports.WebContents = WebContents;
