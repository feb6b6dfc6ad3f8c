// The package as a browser uses it, with the real host.
'use strict';

const assert = require('node:assert/strict');
const { subscribe } = require('node:diagnostics_channel');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { startHost, preload } = require('../src');
const { scratch, until, standIn, site } = require('./fixture');
const { Tabs } = require('./standin/tabs');

const PAGES = { '/': '<title>Лавка</title><button onclick="this.after(`Куплено`)">Купить</button>' };

let hostProcess;
subscribe('child_process', (message) => (hostProcess = message.process));

async function setUp(t, options) {
  const web = await site(PAGES);
  const browser = await standIn(t);
  const tabs = new Tabs(browser, (...args) => host.windowOpenHandler(...args));
  const host = startHost({
    binary: process.env.SCHAI_HOST,
    args: ['--allow-origin', web.origin],
    browser: { name: 'Stand-in', version: '1.0.0' },
    lang: 'en',
    tabs,
    ...options,
  });
  t.after(() => host.close());
  const tab = tabs.open();
  await tab.loadURL(web.origin);
  return { web, browser, tabs, tab, host };
}

async function result(reply) {
  const { result, error } = await reply;
  assert.equal(error, undefined);
  return result;
}

async function button(host) {
  return (await result(host.call('page_read'))).snapshot.elements[0].ref;
}

test('after a crash the call fails, and the next one finds the switch and the numbering as they were', async (t) => {
  const { tab, host } = await setUp(t);
  assert.equal(await button(host), 'e1');
  await result(host.call('control', { enabled: false }));
  const waiting = host.call('page_wait', { text: 'never', timeout_ms: 30000 });
  hostProcess.kill('SIGKILL');
  const { error } = await waiting;
  assert.equal(error.code, 'internal');
  assert.match(error.message, /SIGKILL.*next call/);
  assert.equal(tab.debugger.isAttached(), false);

  const ref = await button(host);
  assert.equal(ref, 'e2');
  assert.equal((await host.call('page_click', { ref })).error.code, 'control_off');
  await result(host.call('control', { enabled: true }));
  assert.match((await host.call('page_click', { ref: 'e1' })).error.code, /_ref$/);
  assert.match((await result(host.call('page_click', { ref }))).snapshot.text, /Куплено/);
});

test('the switch stays off after a crash, though an earlier hello was answered later', async (t) => {
  const { host } = await setUp(t);
  await Promise.all([host.call('hello', { control: true }), host.call('control', { enabled: false })]);
  hostProcess.kill('SIGKILL');
  await once(hostProcess, 'close');
  assert.equal((await host.call('page_click', { ref: await button(host) })).error?.code, 'control_off');
});

test('Stop holds after a crash, and the next host can return to an earlier tab', async (t) => {
  const { tabs, tab, host } = await setUp(t);
  const { ticket } = await result(host.call('loop.begin', { task: 'x' }));
  const { tab_id } = (await result(host.call('loop.step', { ticket, reply: { content: 'Done' } }))).end;
  await result(host.call('stop'));
  hostProcess.kill('SIGKILL');
  await once(hostProcess, 'close');
  assert.equal((await host.call('page_click', { text: 'Купить' })).error.code, 'stopped');

  tabs.open();
  await result(host.call('begin', { tab_id }));
  assert.equal(tabs.active(), tab);
  assert.equal(await button(host), 'e2');
});

test('a host that dies leaves a shared debugger attached and the tab free to browse', async (t) => {
  const { web, tab, host } = await setUp(t);
  tab.debugger.attach();
  await result(host.call('page_click', { ref: await button(host) }));
  hostProcess.kill('SIGKILL');
  await once(hostProcess, 'close');
  await tab.loadURL(`${web.origin}/later`);
  assert.equal(tab.debugger.isAttached(), true);
  assert.equal((await result(host.call('page_read'))).snapshot.title, '/later');
});

test('a binary named inside the asar is started from beside it', async (t) => {
  const folder = scratch(t);
  fs.mkdirSync(path.join(folder, 'app.asar.unpacked'));
  fs.symlinkSync(process.env.SCHAI_HOST, path.join(folder, 'app.asar.unpacked', 'schai-host'));
  const { host } = await setUp(t, { binary: path.join(folder, 'app.asar', 'schai-host') });
  assert.equal((await result(host.call('hello'))).protocol, 1);
});

test('a host that cannot start says why', async (t) => {
  const folder = scratch(t);
  fs.writeFileSync(path.join(folder, 'chatter'), '#!/bin/sh\necho not a frame; exec cat\n', { mode: 0o755 });
  for (const [options, message] of [
    [{ binary: path.join(folder, 'missing'), lang: 'ru' }, /Не удалось запустить.*ENOENT/],
    [{ binary: path.join(folder, 'chatter', 'schai-host') }, /Could not start.*ENOTDIR/], // spawn throws this one
    [{ binary: path.join(folder, 'chatter') }, /a frame of \d+ bytes/],
    [{ args: ['--no-such-flag'] }, /no-such-flag/],
  ]) {
    const { host } = await setUp(t, options);
    assert.match((await host.call('begin')).error.message, message);
  }
  assert.throws(
    () => startHost({ binary: 'schai-host', browser: { name: 'A', version: '1' }, tabs: {} }),
    /needs tabs/,
  );
});

test('bad params are refused, the session goes on, and close ends it for good', async (t) => {
  const { tab, host } = await setUp(t);
  assert.equal((await host.call('page_read', { offset: 1n })).error.code, 'bad_request');
  assert.equal((await host.call('page_read', { find: 'я'.repeat(5 << 20) })).error.code, 'too_large');
  assert.equal(await button(host), 'e1');
  await result(host.call('resume', { turns: [] }));
  await host.close();
  assert.equal(hostProcess.exitCode, 0);
  assert.equal(tab.debugger.isAttached(), false);
  assert.equal((await host.call('page_read')).error.code, 'stopped');
});

async function setUpPanel(t, options) {
  const rig = await setUp(t, options);
  const panel = rig.browser.createContents({ preload });
  rig.host.connectPanel(panel, `${rig.web.origin}/panel`);
  await panel.loadURL(`${rig.web.origin}/panel#chat`);
  rig.tab.focus();
  const call = (...args) => panel.executeJavaScript(`schaiHost.call(...${JSON.stringify(args)})`);
  return { ...rig, panel, call };
}

test('the panel calls tools and hears toasts, but has no part in the relay and is never the tab', async (t) => {
  const { tabs, tab, panel, call } = await setUpPanel(t);
  await panel.executeJavaScript(
    `heard = []; for (const name of ['toast', 'relay.send']) schaiHost.on(name, (params) => heard.push(params))`,
  );
  await result(call('page_click', { ref: await button({ call }) }));
  assert.match(
    JSON.stringify(await panel.executeJavaScript('heard')),
    /^\[\{"text":"[^"]*e1[^"]*","name":"Купить"\}\]$/,
  );
  assert.match((await call('relay.closed', { tabId: tab.id })).error.message, /no such method/);

  tabs.activate(panel);
  assert.equal((await result(call('begin'))).tab, null);
});

test('neither a frame in the panel nor a page that it has gone to may call or listen', async (t) => {
  const { web, host, panel, call } = await setUpPanel(t);
  const frame = { url: panel.mainFrame.url };
  for (const senderFrame of [frame, null]) {
    assert.match(
      (await panel.invoked({ sender: panel, senderFrame }, 'schai-host:call', 'hello')).error.message,
      /Only the chat panel/,
    );
  }

  await panel.loadURL(`${web.origin}/elsewhere`);
  await panel.executeJavaScript(`heard = []; schaiHost.on('toast', (params) => heard.push(params)), 0`);
  assert.match((await call('page_read')).error.message, /came from .*elsewhere.*connectPanel/);
  await result(host.call('page_click', { ref: await button(host) }));
  assert.deepEqual(await panel.executeJavaScript('heard'), []);
});

test('the panel is trusted below its address, and wherever pushState takes it', async (t) => {
  const { web, panel, call } = await setUpPanel(t);
  await panel.executeJavaScript(`history.pushState({}, '', '/chats/42')`);
  await until(() => panel.getURL().endsWith('/chats/42'));
  await result(call('hello'));
  for (const [address, code] of [
    ['/panel/chats/42?tab=1', undefined],
    ['/panel-of-a-stranger', 'bad_request'],
  ]) {
    await panel.loadURL(web.origin + address);
    assert.equal((await call('hello')).error?.code, code, address);
  }
  await panel.executeJavaScript(`history.pushState({}, '', '/panel')`);
  assert.equal((await call('hello')).error?.code, 'bad_request');
});

test("the host is told the browser's version, and the panel cannot change it", async (t) => {
  const { web, call } = await setUpPanel(t, { browser: { name: 'Schai', version: '0.45.173' } });
  await result(call('hello', { browser: { name: 'Schai', version: '9.0.0' } }));
  assert.equal((await call('page_open', { url: web.origin })).error.code, 'unsupported');
});

test('closing the panel stops the agent', async (t) => {
  const { tab, host, panel } = await setUpPanel(t);
  const waiting = host.call('page_wait', { text: 'never', timeout_ms: 30000 });
  await until(() => tab.debugger.isAttached());
  panel.close();
  assert.equal((await waiting).error.code, 'stopped');
});
