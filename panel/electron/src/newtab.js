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
  /** @type {Electron.LoadURLOptions} */
  const options = { httpReferrer: referrer };
  if (postBody) {
    options.postData = postBody.data;
    options.extraHeaders = `Content-Type: ${postBody.contentType}${postBody.boundary ? `; boundary=${postBody.boundary}` : ''}`;
  }
  // A load that fails shows its error in the tab, and one that the guard stops is reported by the host.
  tab.loadURL(url, options).catch(() => {});
  return true;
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

exports.startLoad = startLoad;
exports.HeldTab = HeldTab;
