// The tabs of a minimal browser: the one in front fills the window, less a margin on the right.
'use strict';

const { WebContentsView } = require('electron');

class Strip {
  #window;
  #margin;
  #opened;
  /** @type {Map<Electron.WebContents, Electron.WebContentsView>} the last one is in front */
  #views = new Map();

  /**
   * @param {Electron.BaseWindow} window
   * @param {number} margin
   * @param {(tab: Electron.WebContents) => void} opened is told of each new tab
   */
  constructor(window, margin, opened) {
    this.#window = window;
    this.#margin = margin;
    this.#opened = opened;
    window.on('resize', () => this.#layOut());
  }

  /** @type {import('../index').CreateTab} */
  open = (webContents, webPreferences = {}) => {
    const view = new WebContentsView(webContents ? { webContents } : { webPreferences });
    const tab = view.webContents;
    tab.once('destroyed', () => {
      this.#views.delete(tab);
      if (!this.#window.isDestroyed()) this.#window.contentView.removeChildView(view);
    });
    this.#views.set(tab, view);
    this.#opened(tab);
    this.activate(tab);
    return tab;
  };

  active() {
    return [...this.#views.keys()].at(-1);
  }

  /** @param {Electron.WebContents} tab */
  activate(tab) {
    const view = this.#views.get(tab);
    if (!view) return;
    this.#views.delete(tab);
    this.#views.set(tab, view);
    this.#window.contentView.addChildView(view);
    this.#layOut();
    tab.focus();
  }

  /** @param {Electron.WebContents} tab */
  close(tab) {
    tab.close();
  }

  #layOut() {
    const { width, height } = this.#window.getContentBounds();
    this.#views.forEach((view) => view.setBounds({ x: 0, y: 0, width: width - this.#margin, height }));
  }
}

exports.Strip = Strip;
