// The tab strip of a browser that has joined as the manual says.
'use strict';

class Tabs {
  #browser;
  #loadNewTab;
  #order = [];

  constructor(browser, loadNewTab) {
    this.#browser = browser;
    this.#loadNewTab = loadNewTab;
  }

  /** Adds a tab in front of the others. */
  open(tab = this.#browser.createContents()) {
    tab.setWindowOpenHandler((details) => {
      this.#loadNewTab(tab, this.open(), details);
      return { action: 'deny' };
    });
    this.activate(tab);
    return tab;
  }

  all() {
    return this.#order.filter((tab) => !tab.isDestroyed());
  }

  active() {
    return this.all().at(-1);
  }

  activate(tab) {
    this.#order = [...this.all().filter((other) => other !== tab), tab];
    tab.focus();
  }

  close(tab) {
    tab.close();
  }
}

exports.Tabs = Tabs;
