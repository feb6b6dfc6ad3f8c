// The first load of a tab that a page asked for.
'use strict';

/**
 * Starts the load that a window-open handler was told of. The main process may load addresses that a page may not,
 * such as file:, so anything but the web's own schemes leaves the tab blank.
 * @param {Electron.WebContents} tab
 * @param {Electron.HandlerDetails} details
 * @returns {boolean} whether a load has started
 */
function startLoad(tab, { url, referrer, postBody }) {
  if (tab.isDestroyed() || !/^(https?|blob):/i.test(url)) return false;
  if (/^http/i.test(url) && !isSameSite(referrer?.url, url)) {
    return postBody ? postAsStranger(tab, url, postBody) : getAsStranger(tab, url);
  }
  keepWithinSite(tab, url);
  /** @type {Electron.LoadURLOptions} */
  const options = { httpReferrer: referrer };
  if (postBody) {
    options.postData = postBody.data;
    const boundary = postBody.boundary ? `; boundary=${postBody.boundary}` : '';
    options.extraHeaders = `Content-Type: ${postBody.contentType}${boundary}`;
  }
  // A load that fails shows its error in the tab, and one that the guard stops is reported by the host.
  tab.loadURL(url, options).catch(() => {});
  return true;
}

/**
 * With no list of public suffixes at hand, only a host and those under it count as one site.
 * @param {string} from the referrer, which a page can hide but not forge
 * @param {string} to
 */
function isSameSite(from, to) {
  if (!URL.canParse(from) || !URL.canParse(to) || new URL(from).protocol !== new URL(to).protocol) return false;
  const [a, b] = [from, to].map((address) => `.${new URL(address).hostname.replace(/^www\./, '')}`);
  return a.endsWith(b) || b.endsWith(a);
}

/**
 * A redirect would still count as typed, so one that leaves the site is stopped, and followed as a stranger.
 * @param {Electron.WebContents} tab
 * @param {string} site
 */
function keepWithinSite(tab, site) {
  /** @param {Electron.Event<Electron.WebContentsWillRedirectEventParams>} event */
  const check = (event) => {
    if (!event.isMainFrame || isSameSite(site, event.url)) return;
    event.preventDefault();
    stop();
    if (/^https?:/i.test(event.url)) setImmediate(() => tab.isDestroyed() || getAsStranger(tab, event.url));
  };
  const stop = () => void tab.off('will-redirect', check).off('did-navigate', stop);
  tab.on('will-redirect', check).on('did-navigate', stop);
}

/**
 * @param {Electron.WebContents} tab
 * @param {string} url
 */
function getAsStranger(tab, url) {
  runInBlankPage(tab, '(url) => location.replace(url)', url);
  return true;
}

/**
 * A form that a blank page cannot repeat exactly is not sent.
 * @param {Electron.WebContents} tab
 * @param {string} url
 * @param {Electron.PostBody} body
 */
function postAsStranger(tab, url, { contentType, data }) {
  if (contentType !== 'application/x-www-form-urlencoded') return false;
  const text = data.map((part) => ('bytes' in part ? part.bytes : '')).join('');
  const fields = new URLSearchParams(text);
  if (fields.toString() !== text) return false; // It is not in UTF-8.
  runInBlankPage(tab, SUBMIT, url, [...fields]);
  return true;
}

/**
 * loadURL counts as typed by the person, and would give another site's link or form all of the target's SameSite
 * cookies. So a blank page, which belongs to no site, starts such a load.
 * @param {Electron.WebContents} tab
 * @param {string} source a function
 * @param {unknown[]} args
 */
function runInBlankPage(tab, source, ...args) {
  const blank = tab.getURL() === 'about:blank' ? Promise.resolve() : tab.loadURL('about:blank');
  blank.then(() => tab.executeJavaScript(`(${source})(...${JSON.stringify(args)})`)).catch(() => {}); // It has closed.
}

// A string, which no bundler rewrites. A field's name can hide any member of its form.
const SUBMIT = `(action, fields) => {
  const form = Object.assign(document.createElement('form'), { method: 'post', action, acceptCharset: 'utf-8' });
  document.body.append(form);
  for (const [name, value] of fields) {
    form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
  }
  HTMLFormElement.prototype.submit.call(form);
}`;

/**
 * The answer to a window-open handler that leaves the load to Chromium, with its initiator and its opener.
 * @param {Electron.HandlerDetails} details
 * @param {import('../index').CreateTab} createTab
 * @returns {Electron.WindowOpenHandlerResponse}
 */
function allow(details, createTab) {
  if (!/^(https?:|blob:|about:blank|$)/i.test(details.url)) return { action: 'deny' };
  return {
    action: 'allow',
    outlivesOpener: true,
    createWindow(options) {
      const { webContents } = /** @type {{webContents?: Electron.WebContents}} */ (options);
      const tab = createTab(webContents, inherited(options));
      if (!webContents) startLoad(tab, details); // For a link pressed with Ctrl, Electron makes and loads nothing.
      return tab;
    },
  };
}

/**
 * What a new tab must take from its opener: the limits of a sandboxed frame. The other preferences are the browser's.
 * @param {Electron.BrowserWindowConstructorOptions} options
 */
function inherited({ webPreferences = {} }) {
  const flags = Object.entries(webPreferences).filter(([name]) => name === 'openerSandboxFlags');
  return /** @type {Electron.WebPreferences} */ (Object.fromEntries(flags));
}

/** A new tab whose first load waits for the host's guard. */
class HeldTab {
  #tab;
  #details;
  /** @type {Promise<unknown>[]} */
  #guard = [];

  /**
   * @param {Electron.WebContents} tab
   * @param {Electron.HandlerDetails} details
   */
  constructor(tab, details) {
    this.#tab = tab;
    this.#details = details;
    /** The debugger answers nothing until a webContents has loaded something. */
    this.blank = tab.loadURL('about:blank').catch(() => {});
  }

  /**
   * The load does not go through the debugger, so it could overtake the commands that set the guard.
   * @param {Promise<unknown>} command
   */
  waitFor(command) {
    this.#guard.push(command);
  }

  /** @returns {Promise<boolean>} whether a load has started */
  async letGo() {
    await Promise.allSettled([this.blank, ...this.#guard]);
    if (!startLoad(this.#tab, this.#details)) return false;
    // Back must not lead to our blank page.
    this.#tab.once('did-navigate', () => this.#tab.navigationHistory.clear());
    return true;
  }
}

exports.allow = allow;
exports.startLoad = startLoad;
exports.HeldTab = HeldTab;
