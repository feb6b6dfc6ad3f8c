#!/usr/bin/env node
// npx schai-host-self-test PATH/TO/schai-host [flags of doctor]: plays the host's cases in this project's Electron.
'use strict';

const { spawnSync } = require('node:child_process');
const path = require('node:path');

const [binary, ...flags] = process.argv.slice(2);

/** @returns {string[]} the flag that names Electron, unless the person has given it */
function browser() {
  if (flags.some((flag) => /^--browser(=|$)/.test(flag))) return [];
  // Outside Electron, its package exports the path of the program.
  return ['--browser', require(require.resolve('electron', { paths: [process.cwd()] }))];
}

try {
  if (!binary || binary.startsWith('-')) throw new Error('name the schai-host binary');
  const args = ['doctor', '--self-test', '--electron-app', path.join(__dirname, 'main.js'), ...browser(), ...flags];
  const { status, error } = spawnSync(binary, args, { stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 130;
} catch (error) {
  console.error(
    `${error}\nUsage, where Electron is installed: npx schai-host-self-test ` +
      `PATH/TO/schai-host [--case NAME] [--browser ELECTRON]`,
  );
  process.exitCode = 2;
}
