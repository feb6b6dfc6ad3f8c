// The tab strip of a browser that has joined as the manual says.
'use strict';

class Tabs {
  #browser;
  #handlerOf;
  #order = [];

  /** @param handlerOf makes a tab's window-open handler, as `host.windowOpenHandler` does */
  constructor(browser, handlerOf) {
    this.#browser = browser;
    this.#handlerOf = handlerOf;
  }

  /** Adds a tab in front of the others. */
  open(tab = this.#browser.createContents()) {
    tab.setWindowOpenHandler(this.#handlerOf(tab, (contents) => this.open(contents)));
    this.activate(tab);
    return tab;
  }

  all() {
    return this.#order.filter((tab) => !tab.isDestroyed());
  }

  find(id) {
    return this.all().find((tab) => tab.id === id);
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
