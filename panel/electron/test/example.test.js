// The example browser's own main.js, with the stand-in as its 'electron'.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { until, standIn } = require('./fixture');
const { provideElectron } = require('./standin/module');

test('an errand typed into the example goes through six tools', async (t) => {
  const browser = await standIn(t);
  const { app, session, views } = provideElectron(browser);
  require('../example/main');
  t.after(() => app.emit('will-quit'));

  const panel = await until(() => views[0]?.webContents);
  await until(() => panel.getURL() && !panel.isLoading());
  assert.equal(await session.defaultSession.requested(views[1].webContents, 'media'), false);
  const invoked = t.mock.method(panel, 'invoked');
  await panel.executeJavaScript(
    `document.getElementById('task').value = 'лампа 3'; document.getElementById('send').click()`,
  );
  assert.equal(
    await until(() => panel.executeJavaScript(`document.querySelector('.answer')?.textContent`)),
    'Итого: 5250 ₽',
  );

  const tools = invoked.mock.calls.map((call) => call.arguments[2]).filter((method) => method.startsWith('page_'));
  assert.deepEqual(tools, ['page_open', 'page_type', 'page_wait', 'page_click', 'page_fill', 'page_read']);
  assert.ok(browser.all().some((tab) => tab.getURL().endsWith('/cart?id=2&count=3')));
  assert.match(await panel.executeJavaScript(`document.getElementById('log').innerText`), /(Агент|Agent):/);
});
