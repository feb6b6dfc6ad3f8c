// The browser in which `schai-host doctor --self-test` plays one case: the example's tabs, with the player for a panel.
'use strict';

const { connect } = require('node:net');
const { app, BaseWindow, dialog, session } = require('electron');
const { Strip } = require('../example/strip');
const { startHost } = require('../src');
const { encode } = require('../src/frames');
const { bridge } = require('./bridge');

const { SCHAI_HOST: binary, SCHAI_SELF_TEST_DIR: dir, SCHAI_SELF_TEST_PORT: port } = process.env;

/** @param {unknown} error */
function fail(error) {
  console.error(error); // Electron's own handler would wait on a message box.
  app.exit(1);
}

async function main() {
  if (!binary || !dir || !port) throw new Error('this app is started by `npx schai-host-self-test`');
  app.setPath('userData', dir);
  app.setPath('downloads', dir);
  await app.whenReady();

  const window = new BaseWindow({ width: 1280, height: 900, title: 'schai-host self-test' });
  const tabs = new Strip(window, 0, (tab) => tab.setWindowOpenHandler(host.windowOpenHandler(tab, tabs.open)));
  const host = startHost({
    binary,
    browser: { name: 'Electron', version: process.versions.electron },
    lang: 'ru',
    tabs,
    log: (text) => player.write(encode({ method: 'self_test.log', params: { text } })),
  });
  host.guardPermissions(session.defaultSession);
  await tabs.open().loadURL('about:blank');

  const player = connect({ host: '127.0.0.1', port: Number(port), allowHalfOpen: true });
  const text = await bridge(host, dialog, player, player);
  player.end(encode({ method: 'self_test.end', params: { text } }));
}

process.on('uncaughtException', fail);
main().catch(fail);
