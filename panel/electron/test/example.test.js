// The example browser's own main.js, with the stand-in as its 'electron'.
'use strict';

const assert = require('node:assert/strict');
const { EventEmitter } = require('node:events');
const Module = require('node:module');
const { test } = require('node:test');
const { until, standIn } = require('./fixture');

test('an errand typed into the example goes through six tools', async (t) => {
  const browser = await standIn(t);
  let panel;
  const app = Object.assign(new EventEmitter(), { whenReady: async () => {}, getName: () => 'Example', getVersion: () => '1.0.0' });
  class BaseWindow extends EventEmitter {
    contentView = { addChildView() {}, removeChildView() {} };
    getContentBounds = () => ({ width: 1280, height: 800 });
    isDestroyed = () => false;
  }
  class WebContentsView {
    constructor({ webPreferences } = {}) {
      this.webContents = browser.createContents(webPreferences);
      if (webPreferences?.preload) panel = this.webContents;
    }
    setBounds() {}
  }
  const load = Module._load;
  t.mock.method(Module, '_load', (name, ...rest) => (name === 'electron' ? { app, BaseWindow, WebContentsView } : load(name, ...rest)));
  require('../example/main');
  t.after(() => app.emit('will-quit'));

  await until(() => panel?.getURL() && !panel.isLoading());
  const invoked = t.mock.method(panel, 'invoked');
  await panel.executeJavaScript(`document.getElementById('task').value = 'лампа 3'; document.getElementById('send').click()`);
  assert.equal(await until(() => panel.executeJavaScript(`document.querySelector('.answer')?.textContent`)), 'Итого: 5250 ₽');

  const tools = invoked.mock.calls.map((call) => call.arguments[2]).filter((method) => method.startsWith('page_'));
  assert.deepEqual(tools, ['page_open', 'page_type', 'page_wait', 'page_click', 'page_fill', 'page_read']);
  assert.ok(browser.all().some((tab) => tab.getURL().endsWith('/cart?id=2&count=3')));
  assert.match(await panel.executeJavaScript(`document.getElementById('log').innerText`), /(Агент|Agent):/);
});
