// A browser for the Go case runner: it takes requests as frames on stdin, and passes them through the package to the host.
'use strict';

const { startHost } = require('../../src');
const { encode, decoder } = require('../../src/frames');
const { Browser } = require('./browser');
const { Tabs } = require('./tabs');

async function main() {
  const browser = new Browser();
  const tabs = new Tabs(browser, (...args) => host.loadNewTab(...args));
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

  const write = (message) => process.stdout.write(encode(message));
  for (const method of ['toast', 'handoff', 'step', 'question', 'question_ended']) host.on(method, (params) => write({ method, params }));
  process.stdin.on('data', decoder(Infinity, async ({ id, method, params }) => {
    await browser.catchUp();
    write({ id, ...(await host.call(method, params)) });
  }));
  process.stdin.on('end', () => host.close().then(() => process.exit()));
}

main();
