// A minimal browser: the tab in front on the left, the chat panel on the right.
'use strict';

const { app, BaseWindow, WebContentsView } = require('electron');
const { startHost, preload } = require('../src'); // In your browser: require('schai-host-electron').
const { startChatServer } = require('./chat-server');
const { startShop } = require('./shop');

const PANEL_WIDTH = 380;

app.whenReady().then(async () => {
  const [chat, shop] = await Promise.all([startChatServer(), startShop()]);
  const window = new BaseWindow({ width: 1280, height: 800, title: app.getName() });
  const panel = new WebContentsView({ webPreferences: { preload, sandbox: true } });
  /** @type {Map<Electron.WebContents, Electron.WebContentsView>} the last one is in front */
  const tabs = new Map();

  const host = startHost({
    binary: process.env.SCHAI_HOST ?? 'schai-host',
    args: ['--allow-origin', shop], // The shop runs on this computer, which is otherwise closed to the agent.
    browser: { name: app.getName(), version: app.getVersion() },
    tabs: { active: () => [...tabs.keys()].at(-1), activate, close: (tab) => tab.close() },
    log: (text) => process.stderr.write(text),
  });
  host.connectPanel(panel.webContents, chat);
  app.on('will-quit', () => host.close());

  function openTab() {
    const view = new WebContentsView();
    const tab = view.webContents;
    tab.setWindowOpenHandler((details) => {
      host.loadNewTab(tab, openTab(), details);
      return { action: 'deny' };
    });
    tab.once('destroyed', () => {
      tabs.delete(tab);
      if (!window.isDestroyed()) window.contentView.removeChildView(view);
    });
    tabs.set(tab, view);
    activate(tab);
    return tab;
  }

  /** @param {Electron.WebContents} tab */
  function activate(tab) {
    const view = tabs.get(tab);
    if (!view) return;
    tabs.delete(tab);
    tabs.set(tab, view);
    window.contentView.addChildView(view);
    layOut();
    tab.focus();
  }

  function layOut() {
    const { width, height } = window.getContentBounds();
    tabs.forEach((view) => view.setBounds({ x: 0, y: 0, width: width - PANEL_WIDTH, height }));
    panel.setBounds({ x: width - PANEL_WIDTH, y: 0, width: PANEL_WIDTH, height });
  }

  window.on('resize', layOut);
  window.contentView.addChildView(panel);
  await openTab().loadURL(shop);
  await panel.webContents.loadURL(chat);
});
