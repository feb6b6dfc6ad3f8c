// What the package does about Electron's own ways with new tabs, permissions, beforeunload and old versions.
'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const { join } = require('node:path');
const { test } = require('node:test');
const { startHost } = require('../src');
const { startLoad } = require('../src/newtab');
const { scratch, until, standIn, site } = require('./fixture');
const { provideElectron } = require('./standin/module');
const { Session } = require('./standin/services');
const { Tabs } = require('./standin/tabs');

const OTHER_SITE = 'https://widgets.example.net/';
const COOKIES = 'strict=1; lax=1';
const PAGES = {
  '/': `<script>document.cookie = 'strict=1; SameSite=Strict'; document.cookie = 'lax=1; SameSite=Lax'</script>`,
  '/draft': `<button onclick="onbeforeunload = (event) => event.preventDefault()">Edit</button>`,
};

/** The person is logged in to `web`. */
async function setUp(t) {
  const web = await site(PAGES);
  const tabs = new Tabs(await standIn(t), (...args) => host.windowOpenHandler(...args));
  const host = startHost({
    binary: process.env.SCHAI_HOST,
    args: ['--allow-origin', web.origin],
    browser: { name: 'A', version: '1' },
    lang: 'en',
    tabs,
  });
  t.after(() => host.close());
  const tab = tabs.open();
  await tab.loadURL(web.origin);
  const click = async () =>
    host.call('page_click', { ref: (await host.call('page_read')).result.snapshot.elements.at(-1).ref });
  const show = (html) => tab.executeJavaScript(`document.body.innerHTML = ${JSON.stringify(html)}`);
  return { web, tabs, tab, host, click, show };
}

const form = (action) =>
  `<form action="${action}" method="post" target="_blank"><input type="hidden" name="submit" ` +
  `value="Казань & ко"><button>Go</button></form>`;

test("a form in a new tab carries the site's SameSite cookies only from that site", async (t) => {
  const { web, tabs, tab, host, click, show } = await setUp(t);
  const press = () => tab.executeJavaScript('document.querySelector("button").click()', true);
  const senders = {
    person: press,
    async agent() {
      await host.call('begin');
      assert.equal((await click()).error, undefined);
    },
  };
  for (const [who, send] of Object.entries(senders)) {
    for (const [where, from, cookies] of [
      ['own', web.origin, COOKIES],
      ['other', OTHER_SITE, undefined],
    ]) {
      const path = `/${who}/${where}`;
      tabs.activate(tab);
      await tab.loadURL(from);
      await show(form(web.origin + path));
      await send();
      const { body, cookie } = await until(() => web.asked(path));
      assert.deepEqual([[...new URLSearchParams(body)], cookie], [[['submit', 'Казань & ко']], cookies], path);
    }
  }
});

test("the person's link from another site carries no Strict cookie", async (t) => {
  const { web, tab, show } = await setUp(t);
  await tab.loadURL(OTHER_SITE);
  await show(`<a href="${web.origin}/linked" target="_blank">link</a>`);
  await tab.executeJavaScript('document.links[0].click()', true);
  assert.equal((await until(() => web.asked('/linked'))).cookie, 'lax=1');
});

test('a link that the agent opens carries Strict cookies only from their own site', async (t) => {
  const { web, tabs, tab, host, click, show } = await setUp(t);
  for (const [path, from, by, cookies] of [
    ['/own', web.origin, '', COOKIES],
    ['/own-redirect', web.origin, '/away?', COOKIES],
    ['/other', OTHER_SITE, '', 'lax=1'],
    ['/other-redirect', OTHER_SITE, '/_/redirect?to=', 'lax=1'],
  ]) {
    tabs.activate(tab);
    await tab.loadURL(from);
    await show(`<a href="${by}${web.origin}${path}" target="_blank">link</a>`);
    await host.call('begin');
    const { result, error } = await click();
    assert.deepEqual([error, result?.snapshot.title, web.asked(path)?.cookie], [undefined, path, cookies]);
  }
});

test("another site's form that a blank page cannot repeat is not sent", () => {
  const tab = { isDestroyed: () => false, loadURL: () => assert.fail('it was loaded'), getURL: () => '' };
  for (const [contentType, text] of [
    ['multipart/form-data', '--x--'],
    ['application/x-www-form-urlencoded', 'city=%CA%E0%E7%E0%ED%FC'],
  ]) {
    const postBody = { contentType, data: [{ type: 'rawData', bytes: Buffer.from(text) }] };
    for (const url of [OTHER_SITE, '', 'https://myshop.example.com/', 'http://shop.example.com/']) {
      assert.equal(startLoad(tab, { url: 'https://shop.example.com/pay', referrer: { url }, postBody }), false);
    }
  }
});

test('outside a hold, a link pressed with Ctrl is loaded and a file is not', async (t) => {
  const { web, tabs, tab } = await setUp(t);
  assert.deepEqual(tab.windowOpenHandler({ url: `file://${__filename}` }), { action: 'deny' });
  assert.equal(tab.windowOpenHandler({ url: `${web.origin}/ctrl` }).createWindow({}), tabs.active());
  await until(() => web.asked('/ctrl'));
});

test("a link from a sandboxed frame keeps its sandbox, and takes no other of its opener's preferences", async (t) => {
  const { web, tabs, tab, host } = await setUp(t);
  const createTab = t.mock.fn(() => tabs.open());
  const { createWindow } = host.windowOpenHandler(tab, createTab)({ url: `${web.origin}/sandboxed` });
  createWindow({ webPreferences: { openerSandboxFlags: 8, nodeIntegration: true } });
  assert.deepEqual(createTab.mock.calls[0].arguments, [undefined, { openerSandboxFlags: 8 }]);
  await until(() => web.asked('/sandboxed'));
});

test("a download in the agent's tab opens no dialog and overwrites nothing", async (t) => {
  const { tabs, tab, host } = await setUp(t);
  const folder = scratch(t);
  provideElectron().app.setPath('downloads', folder);
  fs.writeFileSync(join(folder, 'счёт.pdf'), '');
  await host.call('page_read');
  assert.equal(tab.session.downloaded(tab, 'счёт.pdf'), join(folder, 'счёт (1).pdf'));
  assert.equal(tab.session.downloaded(tab, '../счёт.pdf'), join(folder, 'счёт (2).pdf'));
  assert.equal(tab.session.downloaded(tabs.open(), 'of the person.pdf'), '');

  tab.session.prependOnceListener('will-download', (_event, item) => item.setSavePath('of the browser'));
  assert.equal(tab.session.downloaded(tab, 'счёт.pdf'), 'of the browser');
  await host.close();
  assert.equal(tab.session.listenerCount('will-download'), 0);
});

test("the agent's tab gets no permission, whatever the browser's handlers say", async (t) => {
  const { tabs, tab, host } = await setUp(t);
  const [plain, generous] = [new Session(), new Session()];
  host.guardPermissions(plain);
  host.guardPermissions(generous, { request: (_tab, _permission, answer) => answer(true), check: () => true });
  const granted = async (session, ...args) => [await session.requested(...args), session.checked(...args)];

  assert.deepEqual(await granted(plain, tab, 'media'), [false, false]);
  assert.deepEqual(await granted(generous, tab, 'media'), [true, true]);
  await host.call('page_read');
  for (const permission of ['media', 'geolocation', 'openExternal', 'clipboard-read']) {
    assert.deepEqual(await granted(generous, tab, permission), [false, false], permission);
  }
  assert.deepEqual(await granted(plain, tab, 'clipboard-sanitized-write'), [true, true]);
  assert.deepEqual(await granted(generous, tabs.open(), 'media'), [true, true]);
  assert.equal(generous.checked(null, 'notifications'), true);
});

test("confirm lets a page go for that call alone, and the reply is true of the browser's own answer", async (t) => {
  const { web, tab, host, click } = await setUp(t);
  const edit = async () => {
    await tab.loadURL(`${web.origin}/draft`);
    await click();
  };
  await edit();
  assert.equal(
    (await host.call('page_open', { url: `${web.origin}/left`, confirm: true })).result.snapshot.title,
    '/left',
  );
  await edit();
  await assert.rejects(tab.loadURL(`${web.origin}/by-the-person`), /ABORTED/);

  tab.on('will-prevent-unload', (event) => event.preventDefault());
  assert.equal((await host.call('page_open', { url: `${web.origin}/let-go` })).result?.snapshot.title, '/let-go');
});

test('a browser with no code for questions pays only after a yes in the message box', async (t) => {
  const settings = process.env.SCHAI_HOST_SETTINGS;
  t.after(() => (process.env.SCHAI_HOST_SETTINGS = settings));
  process.env.SCHAI_HOST_SETTINGS = `${settings}.absent`;
  const { BaseWindow, dialog } = provideElectron();
  new BaseWindow();
  const { web, click, show } = await setUp(t);
  await show(`<p>Total: $549.00</p><button onclick="fetch('/pay', { method: 'POST' })">Pay</button>`);

  const [clicked, [box]] = [click(), await once(dialog, 'box')];
  assert.match(box.detail, /549/);
  const now = performance.now.bind(performance);
  t.mock.method(performance, 'now', () => now() + 1000); // Allow wakes.
  assert.equal(web.asked('/pay'), undefined);
  box.press('Allow');
  assert.equal((await clicked).error, undefined);
  await until(() => web.asked('/pay'));
});

test('an Electron whose debugger loses events is refused', async (t) => {
  t.after(() => delete process.versions.electron);
  const host = startHost({ binary: process.env.SCHAI_HOST, browser: { name: 'A', version: '1' }, tabs: new Tabs() });
  t.after(() => host.close());
  for (const [version, refused] of [
    ['41.7.1', true],
    ['42.4.0', true],
    ['42.4.1', false],
    ['100.0.0', false],
  ]) {
    process.versions.electron = version;
    assert.equal((await host.call('hello')).error?.code, refused ? 'unsupported' : undefined, version);
  }
});

test('an attached tab is read where it is, if the browser gives it out', async (t) => {
  const { web, tabs, tab, host } = await setUp(t);
  const other = tabs.open();
  await other.loadURL(`${web.origin}/offer`);
  tabs.activate(tab);
  const read = async (id) => {
    await host.call('begin', { tabs: [{ id: String(id) }] });
    return host.call('page_read', { tab: 1 });
  };
  assert.equal((await read(other.id)).result.snapshot.title, '/offer');
  assert.equal(tabs.active(), tab);
  await until(() => !other.debugger.isAttached());

  const withheld = tabs.open();
  await withheld.loadURL(`${web.origin}/letter`);
  tabs.activate(tab);
  tabs.find = () => undefined;
  assert.equal((await read(withheld.id)).error.code, 'no_tab');
});
