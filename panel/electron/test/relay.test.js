// The relay against real Chromium, with the test in the host's place.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { allow } = require('../src/newtab');
const { Relay } = require('../src/relay');
const { until, standIn, site } = require('./fixture');
const { Tabs } = require('./standin/tabs');

const DOCUMENTS = { patterns: [{ resourceType: 'Document' }] };
const PAGES = {
  '/': `<title>Лавка</title><a href="/next" target="_blank">next</a>
    <form action="/posted" method="post" target="_blank"><input name="город" value="Казань"></form>`,
};

async function setUp(t) {
  const web = await site(PAGES);
  const heard = [];
  const released = [];
  const tabs = new Tabs(await standIn(t), (opener, createTab) => (details) => {
    if (!relay.holds(opener)) return allow(details, createTab);
    relay.hold(opener, createTab(), details);
    return { action: 'deny' };
  });
  const relay = new Relay({ tabs, released: (tab) => released.push(tab) }, (method, params) =>
    heard.push({ name: method, ...params }),
  );

  let lastId = 0;
  async function ask(name, params) {
    const id = ++lastId;
    await relay.handle(`relay.${name}`, { id, ...params });
    const { result, error } = heard.find((message) => message.name === 'relay.result' && message.id === id);
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }
  const send = (tab, method, params, sessionId) => ask('send', { tabId: tab.id, method, params, sessionId });
  const hear = (name) => until(() => heard.find((message) => message.name === name || message.method === name));

  const tab = tabs.open();
  await tab.loadURL(web.origin);
  await ask('tab');
  return { web, tabs, tab, tabId: tab.id, relay, heard, released, ask, send, hear };
}

test('commands and events pass in order, and only a child session has an id', async (t) => {
  const { web, tab, tabId, heard, ask, send, hear } = await setUp(t);
  assert.deepEqual(await ask('tab'), { tab: { id: tabId, url: `${web.origin}/`, title: 'Лавка' } });
  await ask('attach', { tabId });
  await ask('attach', { tabId });

  await send(tab, 'Runtime.enable', {}, '');
  heard.length = 0;
  await Promise.all([1, 2].map((n) => send(tab, 'Runtime.evaluate', { expression: `console.log(${n}), ${n}` })));
  const order = heard.map(({ result, params }) =>
    result ? `result ${result.result.value}` : `log ${params.args[0].value}`,
  );
  assert.deepEqual(order, ['log 1', 'result 1', 'log 2', 'result 2']);
  assert.equal(heard[0].sessionId, undefined);

  await send(tab, 'Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: true });
  await tab.executeJavaScript('window.worker = new Worker(URL.createObjectURL(new Blob([""]))), 0');
  const { sessionId } = (await hear('Target.attachedToTarget')).params;
  await send(tab, 'Runtime.enable', {}, sessionId);
  await until(() => heard.some((message) => message.sessionId === sessionId));

  await ask('detach', { tabId });
  assert.equal(tab.debugger.isAttached(), false);
  assert.ok(!heard.some(({ name }) => name === 'relay.detached'));
});

test('each failure has its code', async (t) => {
  const { tabs, tab, tabId, ask, send, hear } = await setUp(t);
  await assert.rejects(send(tab, 'Page.enable'), { code: 'detached' });
  await assert.rejects(
    ask('attach', { tabId: tabs.open().id }),
    { code: 'no_tab' },
    'a tab that the host was not told of',
  );
  await ask('attach', { tabId });
  await assert.rejects(send(tab, 'No.such'), { code: 'cdp', message: /No\.such/ });

  const waiting = send(tab, 'Runtime.evaluate', { expression: 'new Promise(() => {})', awaitPromise: true });
  tab.debugger.detach();
  await assert.rejects(waiting, { code: 'detached' });
  assert.equal((await hear('relay.detached')).tabId, tabId);

  await ask('close', { tabId });
  assert.equal((await hear('relay.closed')).tabId, tabId);
  assert.deepEqual(await ask('tab', { tabId }), { tab: null });
  await assert.rejects(send(tab, 'Page.enable'), { code: 'no_tab' });
});

test('a tab that has never loaded anything answers', async (t) => {
  const { tabs, ask, send } = await setUp(t);
  const empty = tabs.open();
  assert.equal((await ask('tab')).tab.url, 'about:blank');
  await ask('attach', { tabId: empty.id });
  assert.equal((await send(empty, 'Runtime.evaluate', { expression: '6 * 7' })).result.value, 42);
});

for (const [when, attachedFirst, letGo] of [
  ['the host lets go', true, ({ ask, tabId }) => ask('detach', { tabId })],
  ['the host dies', true, ({ relay }) => relay.close()],
  ['the browser came to it after the host', false, ({ relay }) => relay.close()],
]) {
  test(`a shared debugger stays attached, with nothing paused, when ${when}`, async (t) => {
    const rig = await setUp(t);
    const { web, tab, tabId, released, ask, send, hear } = rig;
    if (attachedFirst) tab.debugger.attach();
    await ask('attach', { tabId });
    const theirs = [];
    tab.debugger.on('message', (_event, method) => theirs.push(method));
    await tab.debugger.sendCommand('Page.enable');

    await send(tab, 'Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
    await send(tab, 'Fetch.enable', DOCUMENTS);
    const failed = assert.rejects(tab.loadURL(`${web.origin}/paused`));
    await hear('Fetch.requestPaused');
    await letGo(rig);
    await failed;
    assert.equal(web.asked('/paused'), undefined);

    theirs.length = 0;
    await tab.loadURL(`${web.origin}/later`);
    const worker =
      'new Promise((done) => (new Worker(URL.createObjectURL(new ' +
      'Blob(["postMessage(7)"]))).onmessage = (e) => done(e.data)))';
    assert.equal(await tab.executeJavaScript(worker), 7);
    await until(() => theirs.includes('Page.frameNavigated'));
    assert.deepEqual(released, [tab]);
  });
}

test('a request that waits for the host is failed, not sent, when the host dies', async (t) => {
  const { web, tab, tabId, relay, ask, send, hear } = await setUp(t);
  await ask('attach', { tabId });
  await send(tab, 'Fetch.enable', { patterns: [{ resourceType: 'XHR' }] });
  const outcome = tab.executeJavaScript('fetch("/erase", {method: "POST"}).then(() => "sent", () => "failed")');
  await hear('Fetch.requestPaused');
  relay.close();
  assert.equal(await outcome, 'failed');
  assert.equal(web.asked('/erase'), undefined);
});

test('a drag is called off when the host dies in it', async (t) => {
  const { tab, tabId, relay, ask, send } = await setUp(t);
  await ask('attach', { tabId });
  await tab.executeJavaScript(`document.body.innerHTML = '<div draggable=true style="height: 200px">Card</div>';
    ondragover = ondragend = (event) => { window.heard = event.type }; 0`);
  const mouse = (type, y) =>
    send(tab, 'Input.dispatchMouseEvent', { type, x: 50, y, button: 'left', buttons: 1, clickCount: 1 });
  await mouse('mousePressed', 50);
  for (const y of [70, 90, 110]) await mouse('mouseMoved', y);
  await until(() => tab.executeJavaScript('window.heard === "dragover"'));
  relay.close();
  await until(() => tab.executeJavaScript('window.heard === "dragend"'));
});

test('on a shared debugger the host hears of existing children, and the browser keeps its events', async (t) => {
  const { tab, tabId, ask, send, hear } = await setUp(t);
  const autoAttach = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true };
  const theirs = [];
  tab.debugger.attach();
  tab.debugger.on('message', (_event, method) => theirs.push(method));
  await tab.debugger.sendCommand('Target.setAutoAttach', autoAttach);
  await tab.debugger.sendCommand('Network.enable');
  await tab.executeJavaScript('window.worker = new Worker(URL.createObjectURL(new Blob([""]))), 0');
  await until(() => theirs.includes('Target.attachedToTarget'));

  await ask('attach', { tabId });
  await send(tab, 'Target.setAutoAttach', autoAttach);
  await hear('Target.attachedToTarget');
  await send(tab, 'Network.disable');
  theirs.length = 0;
  await tab.executeJavaScript('fetch("/data"), 0');
  await until(() => theirs.includes('Network.requestWillBeSent'));
});

test('a new tab sends nothing until it is admitted, and then its form is whole', async (t) => {
  const { web, tabs, tab, tabId, ask, send, hear } = await setUp(t);
  await ask('hold', { tabId });
  await tab.executeJavaScript('document.forms[0].submit()', true);
  const opened = await hear('relay.opened');
  const fresh = tabs.active();
  assert.deepEqual([opened.tabId, opened.openerId], [fresh.id, tabId]);

  await ask('attach', { tabId: fresh.id });
  await send(fresh, 'Fetch.enable', DOCUMENTS);
  assert.deepEqual(await ask('admit', { tabId: fresh.id }), { loading: true });
  const { requestId } = (await hear('Fetch.requestPaused')).params;
  assert.equal(web.asked('/posted'), undefined);
  await send(fresh, 'Fetch.continueRequest', { requestId });
  assert.equal(decodeURIComponent((await until(() => web.asked('/posted'))).body), 'город=Казань');
  await until(async () =>
    (await send(fresh, 'Page.getNavigationHistory').catch(() => {}))?.entries[0].url.endsWith('/posted'),
  );
});

for (const [when, end] of [
  ['the hold ends', ({ ask }) => ask('release')],
  ['the host dies', ({ relay }) => relay.close()],
]) {
  test(`a held tab is loaded when ${when}`, async (t) => {
    const rig = await setUp(t);
    const { web, tab, tabId, relay, ask, hear } = rig;
    await ask('hold', { tabId });
    await tab.executeJavaScript('document.links[0].click()', true);
    await hear('relay.opened');
    await end(rig);
    assert.equal((await until(() => web.asked('/next'))).referrer, `${web.origin}/`);
    assert.equal(relay.holds(tab), false);
  });
}

test("a tab opened from another of the person's tabs is not held", async (t) => {
  const { web, tabs, tabId, heard, ask } = await setUp(t);
  await ask('hold', { tabId });
  const other = tabs.open();
  await other.loadURL(web.origin);
  await other.executeJavaScript('document.links[0].click()', true);
  await until(() => web.asked('/next'));
  assert.ok(!heard.some(({ name }) => name === 'relay.opened'));
});

test('a page cannot have the main process open a file for it', async (t) => {
  const { tabs, tab, tabId, relay, ask } = await setUp(t);
  await ask('hold', { tabId });
  const fresh = tabs.open();
  relay.hold(tab, fresh, { url: `file://${__filename}` });
  assert.deepEqual(await ask('admit', { tabId: fresh.id }), { loading: false });
  assert.equal(fresh.getURL(), 'about:blank');
});
