// A question of the host's own, as a system message box: no page and no debugger can reach one.
'use strict';

/** A button of a message box cannot be disabled, so a yes that comes sooner than this is asked for again. */
const ALLOW_WAKES_MS = 1000;

// The places of the buttons.
const DECLINE = 0;
const ALLOW = 1;

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {{label: string, value: string}[]} [details]
 * @property {string} allow
 * @property {string} decline
 */

class PromptBox {
  #dismissal = new AbortController();

  /**
   * Shows the box, or throws if the browser has no window.
   * @param {Prompt} prompt
   */
  constructor(prompt) {
    const { BaseWindow, dialog } = require('electron');
    // On macOS a box with no parent would block the main process, and could not be dismissed.
    const parent = BaseWindow.getFocusedWindow() ?? BaseWindow.getAllWindows().find((window) => window.isVisible());
    if (!parent) throw new Error('no window to ask in');
    const options = { ...optionsOf(prompt), signal: this.#dismissal.signal };
    /** Whether the person has allowed the step. */
    this.answer = this.#ask(() => dialog.showMessageBox(parent, options));
  }

  dismiss() {
    this.#dismissal.abort();
  }

  /** @param {() => Promise<Electron.MessageBoxReturnValue>} show */
  async #ask(show) {
    for (;;) {
      const shownAt = performance.now();
      const { response } = await show().catch(() => ({ response: DECLINE })); // Its window has closed.
      if (response !== ALLOW || this.#dismissal.signal.aborted) return false;
      if (performance.now() - shownAt >= ALLOW_WAKES_MS) return true;
    }
  }
}

/**
 * @param {Prompt} prompt
 * @returns {Electron.MessageBoxOptions}
 */
function optionsOf({ title, text, details = [], allow, decline }) {
  // A page's words keep to one line, or they could pass for another detail.
  const lines = details.map(({ label, value }) => `${label}: ${value.replace(/\s+/g, ' ')}`);
  return {
    type: 'question',
    message: title,
    detail: [text, lines.join('\n')].join('\n\n').trim(),
    buttons: [decline, allow],
    defaultId: DECLINE,
    cancelId: DECLINE,
    noLink: true,
  };
}

exports.PromptBox = PromptBox;
