// What the tests share: a stand-in browser, and a site on loopback that notes what it is asked.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { listen } = require('../example/listen');
const { Browser } = require('./standin/browser');

const PATIENCE_MS = 60_000;

/** Waits until `check` gives something truthy, and returns that. */
async function until(check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(10)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`waited in vain for ${check}`);
}

/** Joins Chromium for the length of a test, and closes the pages that the test has opened. */
async function standIn(t) {
  const browser = new Browser();
  await browser.start();
  const before = browser.all();
  t.after(async () => {
    const opened = browser.all().filter((tab) => !before.includes(tab));
    opened.forEach((tab) => tab.close());
    await until(() => opened.every((tab) => tab.isDestroyed())).finally(() => browser.stop());
  });
  return browser;
}

/** Serves `pages` by path, and /away?URL as a redirect. Any other path gets a page with that path as its title. */
async function site(pages = {}) {
  const requests = [];
  const origin = await listen(async (request, response) => {
    requests.push({
      url: request.url,
      referrer: request.headers.referer,
      cookie: request.headers.cookie,
      body: await text(request),
    });
    if (request.url.startsWith('/away?')) return response.writeHead(302, { Location: request.url.slice(6) }).end();
    response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', Connection: 'close' });
    response.end(pages[request.url] ?? `<title>${request.url}</title>`);
  });
  return { origin, asked: (url) => requests.find((request) => request.url === url) };
}

/** Makes a folder for the length of a test. */
function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'Мой браузер '));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

module.exports = { scratch, until, standIn, site };
