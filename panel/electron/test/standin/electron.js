#!/usr/bin/env node
// The program: `electron.js FLAGS... APP` runs the app, over a $CHROMIUM that gets the flags and the debugging pipe.
'use strict';

const { spawn } = require('node:child_process');
const { readFile } = require('node:fs/promises');
const { until } = require('../fixture');
const { Browser } = require('./browser');
const { provideElectron } = require('./module');

async function main() {
  const flags = process.argv.slice(2);
  const app = flags.pop();
  const profile = `${process.env.SCHAI_SELF_TEST_DIR}/chromium`;
  const own = [
    '--headless',
    '--no-startup-window',
    '--window-size=1280,900',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
  ];
  spawn(process.env.CHROMIUM, [...flags, ...own], { stdio: ['ignore', 'ignore', 'ignore', 3, 4] }).on('exit', () =>
    process.exit(),
  );
  const port = await until(
    async () => (await readFile(`${profile}/DevToolsActivePort`, 'utf8').catch(() => '')).match(/^(\d+)\n/)?.[1],
  );

  const browser = new Browser();
  await browser.start(`http://127.0.0.1:${port}`);
  await browser.refuseDownloads();
  provideElectron(browser);
  process.versions.electron = require('../../package.json').devDependencies.electron;
  const adapter = require('../../src');
  const { startHost } = adapter;
  adapter.startHost = (options) => browser.caughtUp(startHost(options));
  require(app);
}

main();
