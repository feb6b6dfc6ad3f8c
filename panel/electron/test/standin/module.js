// What `require('electron')` gives an app. Its windows and views are empty shells.
'use strict';

const { EventEmitter } = require('node:events');
const Module = require('node:module');
const { dialog, session } = require('./services');

/**
 * From now on 'electron' is a stand-in on that browser. It is returned too, with `views` listing all that were made.
 */
function provideElectron(browser) {
  const views = [];
  const windows = [];
  const paths = new Map();
  const app = Object.assign(new EventEmitter(), {
    whenReady: async () => {},
    getName: () => 'Stand-in',
    getVersion: () => '1.0.0',
    setPath: (name, folder) => paths.set(name, folder),
    getPath: (name) => paths.get(name),
    exit: (status) => process.exit(status),
  });
  class BaseWindow extends EventEmitter {
    static getAllWindows = () => windows;
    static getFocusedWindow = () => null;
    constructor() {
      super();
      windows.push(this);
    }
    isVisible = () => true;
    contentView = { addChildView() {}, removeChildView() {} };
    getContentBounds = () => ({ width: 1280, height: 800 });
    isDestroyed = () => false;
  }
  class WebContentsView {
    constructor({ webContents, webPreferences } = {}) {
      this.webContents = webContents ?? browser.createContents(webPreferences);
      views.push(this);
    }
    setBounds() {}
  }
  const electron = { app, BaseWindow, WebContentsView, dialog, session, views };
  const load = Module._load;
  Module._load = (name, ...rest) => (name === 'electron' ? electron : load(name, ...rest));
  return electron;
}

exports.provideElectron = provideElectron;
