// Call startHost in the main process, give it the browser's tabs, and connect the chat panel. See index.d.ts.
'use strict';

const { EventEmitter } = require('node:events');
const path = require('node:path');
const { allow } = require('./newtab');
const { servePanel } = require('./panel');
const { guardPermissions } = require('./permissions');
const { Session } = require('./session');

/** @type {typeof import('../index').startHost} */
function startHost(options) {
  check(options);
  const listeners = new EventEmitter();
  /** @type {Map<Electron.WebContents, (method: string, params: unknown) => void>} */
  const panels = new Map();

  /** @type {import('../index').Tabs} */
  const tabs = {
    active() {
      const tab = options.tabs.active();
      return tab && !panels.has(tab) ? tab : null;
    },
    find(id) {
      const tab = options.tabs.find?.(id);
      return tab && !panels.has(tab) ? tab : null;
    },
    activate: (tab) => options.tabs.activate(tab),
    close: (tab) => options.tabs.close(tab),
  };
  const session = new Session({ ...options, tabs }, (method, params) => {
    panels.forEach((pass) => pass(method, params));
    listeners.emit(method, params);
  });

  return {
    call: (method, params) => session.call(method, params),
    on(name, listener) {
      listeners.on(name, listener);
      return () => void listeners.off(name, listener);
    },
    connectPanel(panel, url) {
      panels.set(panel, servePanel(session, panel, url));
      panel.once('destroyed', () => panels.delete(panel));
    },
    holds: (opener) => session.relay?.holds(opener) ?? false,
    windowOpenHandler: (opener, createTab) => (details) => {
      if (!session.relay?.holds(opener)) return allow(details, createTab);
      session.relay.hold(opener, createTab(), details);
      return { action: 'deny' };
    },
    guardPermissions: (ofTabs, handlers = {}) =>
      guardPermissions(ofTabs, (tab) => session.relay?.uses(tab) ?? false, handlers),
    close: () => session.close(),
  };
}

/** @param {import('../index').Options} options */
function check({ binary, browser, tabs, lang }) {
  if (typeof binary !== 'string' || !binary) throw new TypeError('startHost needs binary: the path of schai-host');
  if (!browser?.name || !browser.version) throw new TypeError('startHost needs browser: { name, version }');
  if (![tabs?.active, tabs?.activate, tabs?.close].every((callback) => typeof callback === 'function')) {
    throw new TypeError('startHost needs tabs: { active, activate, close }');
  }
  if (lang !== undefined && lang !== 'ru' && lang !== 'en')
    throw new TypeError(`startHost takes lang "ru" or "en", not "${lang}"`);
}

const preload = path.join(__dirname, '..', 'preload.js');

exports.startHost = startHost;
exports.preload = preload;
