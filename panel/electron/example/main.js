// A minimal browser: the tab in front on the left, the chat panel on the right.
'use strict';

const { app, BaseWindow, WebContentsView, session } = require('electron');
const { startHost, preload } = require('..'); // In your browser: require('schai-host-electron').
const { startChatServer } = require('./chat-server');
const { startShop } = require('./shop');
const { Strip } = require('./strip');

const PANEL_WIDTH = 380;

app.whenReady().then(async () => {
  const [chat, shop] = await Promise.all([startChatServer(), startShop()]);
  const window = new BaseWindow({ width: 1280, height: 800, title: app.getName() });
  const panel = new WebContentsView({ webPreferences: { preload, sandbox: true } });
  const tabs = new Strip(window, PANEL_WIDTH, (tab) =>
    tab.setWindowOpenHandler(host.windowOpenHandler(tab, tabs.open)),
  );

  const host = startHost({
    binary: process.env.SCHAI_HOST ?? 'schai-host',
    args: ['--allow-origin', shop], // The shop runs on this computer, which is otherwise closed to the agent.
    browser: { name: app.getName(), version: app.getVersion() },
    tabs,
    log: (text) => process.stderr.write(text),
  });
  host.connectPanel(panel.webContents, chat);
  host.guardPermissions(session.defaultSession);
  app.on('will-quit', () => host.close());

  function layOut() {
    const { width, height } = window.getContentBounds();
    panel.setBounds({ x: width - PANEL_WIDTH, y: 0, width: PANEL_WIDTH, height });
  }

  window.on('resize', layOut);
  window.contentView.addChildView(panel);
  layOut();
  await tabs.open().loadURL(shop);
  await panel.webContents.loadURL(chat);
});
