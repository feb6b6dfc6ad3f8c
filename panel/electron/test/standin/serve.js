// A browser for the Go case runner: it takes requests as frames on stdin, and passes them through the package to the
// host.
'use strict';

const { bridge } = require('../../self-test/bridge');
const { startHost } = require('../../src');
const { Browser } = require('./browser');
const { provideElectron } = require('./module');
const { Tabs } = require('./tabs');

async function main() {
  const browser = new Browser();
  const { BaseWindow, dialog } = provideElectron(browser);
  new BaseWindow();
  const tabs = new Tabs(browser, (...args) => host.windowOpenHandler(...args));
  const host = startHost({
    binary: process.env.SCHAI_HOST,
    browser: { name: 'Stand-in', version: '1.0.0' },
    lang: 'ru',
    tabs,
    log: (text) => process.stderr.write(text),
  });
  browser.on('page', (tab) => {
    tabs.open(tab);
    if (process.argv.includes('--shared-debugger')) tab.debugger.attach();
  });
  await browser.start();

  const fault = await bridge(browser.caughtUp(host), dialog, process.stdin, process.stdout);
  process.stderr.write(fault, () => process.exit(fault ? 1 : 0));
}

main();
