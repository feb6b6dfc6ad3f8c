// Turns the pages of a real Chromium into stand-ins for Electron's webContents.
'use strict';

const { EventEmitter } = require('node:events');
const { Connection } = require('./cdp');
const { WebContents } = require('./webcontents');

/** Emits 'page' with a webContents for each page that was not made by createContents or asked for by another page. */
class Browser extends EventEmitter {
  #cdp = new Connection();
  #pages = new Map();
  #contents = new Map();
  #creating = new Set();

  constructor() {
    super();
    this.#cdp.on('', (method, params) => {
      if (method === 'Target.attachedToTarget' && !this.#pages.has(params.targetInfo.targetId)) {
        this.#arrived(params).catch((error) => console.error('stand-in:', error));
      } else if (method === 'Target.targetInfoChanged') {
        this.#contents.get(params.targetInfo.targetId)?.described(params.targetInfo);
      } else if (method === 'Target.targetDestroyed') {
        this.#contents.get(params.targetId)?.destroy();
        this.#contents.delete(params.targetId);
      }
    });
  }

  /** Joins the Chromium that the Go test has started. */
  async start(address = process.env.STANDIN_CDP) {
    if (!address) throw new Error('no Chromium: run these tests with `go test ./e2e -run Electron`');
    await this.#cdp.open(address);
    const filter = [{ type: 'page' }];
    await this.#cdp.send('Target.setDiscoverTargets', { discover: true, filter });
    await this.#cdp.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter,
    });
    await Promise.all(this.all().map((contents) => contents.listening));
  }

  stop() {
    this.#cdp.close();
  }

  /** What `new WebContentsView({ webPreferences }).webContents` is. */
  createContents(webPreferences) {
    const page = this.#cdp.send('Target.createTarget', { url: 'about:blank' }).then(({ targetId }) => {
      this.#contents.set(targetId, contents);
      this.#creating.delete(page);
      return { targetId, sessionId: this.#pages.get(targetId) };
    });
    this.#creating.add(page);
    const contents = new WebContents(this.#cdp, page, webPreferences);
    return contents;
  }

  /**
   * Electron knows a page's address and title at once. The stand-in hears of them late, so this host asks before each
   * call.
   */
  caughtUp(host) {
    const call = async (method, params) => {
      const { targetInfos } = await this.#cdp.send('Target.getTargets');
      for (const info of targetInfos) this.#contents.get(info.targetId)?.described(info);
      return host.call(method, params);
    };
    return { ...host, call };
  }

  refuseDownloads() {
    return this.#cdp.send('Browser.setDownloadBehavior', { behavior: 'deny' });
  }

  all() {
    return [...this.#contents.values()];
  }

  async #arrived({ sessionId, targetInfo }) {
    const { targetId, openerId } = targetInfo;
    this.#pages.set(targetId, sessionId);
    if (this.#contents.has(openerId)) return this.#popUp(this.#contents.get(openerId), targetId, sessionId);

    const running = this.#cdp.send('Runtime.runIfWaitingForDebugger', {}, sessionId);
    if (this.#creating.size > 0) await Promise.all(this.#creating);
    if (!this.#contents.has(targetId)) {
      const contents = new WebContents(this.#cdp, Promise.resolve({ targetId, sessionId }));
      this.#contents.set(targetId, contents);
      contents.adopted(targetInfo);
      this.emit('page', contents);
    }
    return running;
  }

  /**
   * Electron asks the window-open handler before a window exists. Chromium has made one already, so its first request
   * is paused. After 'allow' it goes on as the page made it; after 'deny' it is never sent, and the window is closed.
   */
  async #popUp(opener, targetId, sessionId) {
    const paused = new Promise((resolve) => {
      this.#cdp.on(sessionId, (method, params) => method === 'Fetch.requestPaused' && resolve(params));
    });
    const send = (method, params) => this.#cdp.send(method, params, sessionId);
    send('Network.enable').catch(() => {}); // These two are answered by a renderer, which the window may never get.
    send('Network.setBypassServiceWorker', { bypass: true }).catch(() => {});
    await send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    send('Runtime.runIfWaitingForDebugger').catch(() => {});

    const asked = opener.askedToOpen;
    const first = !asked || asked.startsWith('http') ? await paused : undefined;
    opener.askedToOpen = undefined;
    this.#cdp.removeAllListeners(sessionId);

    const { url, urlFragment = '', method, headers, postData } = first?.request ?? { url: asked, headers: {} };
    const { action, createWindow } = opener.windowOpenHandler({
      url: url + urlFragment,
      frameName: '',
      features: '',
      disposition: 'foreground-tab',
      referrer: { url: headers.Referer ?? '', policy: 'strict-origin-when-cross-origin' },
      postBody:
        method === 'POST'
          ? { contentType: headers['Content-Type'], data: [{ type: 'rawData', bytes: Buffer.from(postData ?? '') }] }
          : null,
    });
    if (action === 'deny') {
      if (first) await send('Fetch.failRequest', { requestId: first.requestId, errorReason: 'Aborted' });
      // It may have closed with its request.
      return void this.#cdp.send('Target.closeTarget', { targetId }).catch(() => {});
    }
    const webContents = new WebContents(this.#cdp, Promise.resolve({ targetId, sessionId }));
    this.#contents.set(targetId, webContents);
    webContents.adopted({ url, title: '' });
    if (createWindow({ webContents }) !== webContents)
      throw new Error('createWindow must keep the webContents that it is given');
    await send('Fetch.disable');
  }
}

exports.Browser = Browser;
