// The example browser's own main.js, with the stand-in as its 'electron': a server runs the model, and the panel
// carries its replies to the host.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const model = require('../example/model');
const { until, standIn } = require('./fixture');
const { provideElectron } = require('./standin/module');

const says = (content) => ({ role: 'assistant', content });

let calls = 0;
function calling(name, params) {
  const call = { id: `call${++calls}`, type: 'function', function: { name, arguments: JSON.stringify(params) } };
  return { role: 'assistant', content: null, tool_calls: [call] };
}

/** Holds a request to what a real service demands: each call has its result, and there is something to answer. */
function check({ messages }) {
  const unanswered = [];
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    assert.equal(unanswered.shift(), role === 'tool' ? tool_call_id : undefined);
    assert.ok(content || tool_calls.length > 0);
    unanswered.push(...tool_calls.map(({ id }) => id));
  }
  assert.notEqual(messages.at(-1).role, 'assistant');
  assert.equal(messages.filter(({ role }) => role === 'system').length, 1);
}

test("a server's model works through the example", async (t) => {
  const browser = await standIn(t);
  const { app, session, views } = provideElectron(browser);
  require('../example/main');
  t.after(() => app.emit('will-quit'));
  const panel = await until(() => views[0]?.webContents);
  await until(() => panel.getURL() && !panel.isLoading());
  assert.equal(await session.defaultSession.requested(views[1].webContents, 'media'), false);

  const inPanel = (script) => panel.executeJavaScript(script);
  const press = (selector) => inPanel(`document.querySelector('${selector}').click()`);
  const send = async (text) => {
    await inPanel(`document.getElementById('task').value = '${text}'`);
    await press('#send');
  };
  const answer = () =>
    until(() => inPanel(`{ const p = document.querySelector('.answer'); p?.remove(); p?.textContent }`));
  const isOpen = (path) => browser.all().some((tab) => tab.getURL().endsWith(path));
  const pay = calling.bind(null, 'page_click', { text: 'Оплатить' });

  const shopper = model.complete;
  let requests, minds;
  /** Gives the nth request to the nth mind, and all later ones to the last. */
  const script = (...given) => ([requests, minds] = [[], given]);
  t.mock.method(model, 'complete', async (request) => {
    check(request);
    requests.push(structuredClone(request));
    return minds[Math.min(requests.length, minds.length) - 1](request);
  });
  const told = (n) => requests[n].messages.at(-1).content;

  await t.test('it fills the cart, and hands the payment over', async () => {
    script(shopper);
    await send('лампа 3');
    assert.equal(await answer(), 'Итого: 5250 ₽. Оплата за вами.');
    assert.ok(isOpen('/cart?id=2&count=3'));
    assert.equal(await inPanel(`document.getElementById('go-on').hidden`), false);
    assert.match(await inPanel(`document.getElementById('log').innerText`), /(Агент|Agent):/);
  });

  await t.test('a reply that comes after Stop does nothing', async () => {
    const called = t.mock.method(panel, 'invoked');
    let release;
    script(() => new Promise((resolve) => (release = resolve)));
    await press('#go-on');
    await until(() => release);
    await press('#stop');
    assert.equal(await answer(), 'Остановлено.');
    release(pay());
    const begun = called.mock.calls.find((call) => call.arguments[2] === 'loop.begin');
    const { ticket } = (await begun.result).result;
    for (const late of [
      ['loop.step', { ticket, reply: pay() }],
      ['page_click', { text: 'Оплатить' }],
    ]) {
      assert.equal((await inPanel(`schaiHost.call(...${JSON.stringify(late)})`)).error.code, 'stopped');
    }
  });

  await t.test('a note drops the call that was being chosen', async () => {
    script(
      async () => {
        await send('не плати');
        await inPanel(`schaiHost.call('hello')`); // It is answered after the note.
        return pay();
      },
      () => says('Не плачу.'),
    );
    await send('оплати');
    assert.equal(await answer(), 'Не плачу.');
    assert.match(told(1), /: не плати$/);
  });

  await t.test('it has 10 steps to read, 20 once it has acted, and none to repeat itself', async () => {
    const find = () => calling('page_read', { find: `слово ${calls}` });
    const hover = () => calling('page_click', { text: 'Корзина', hover: true });
    for (const [first, then, steps, ending] of [
      [find, find, 10, /10 (шагов|steps)/],
      [hover, find, 20, /20 (шагов|steps)/],
      [hover, hover, 3, /повторяться|repeating/],
    ]) {
      script(first, (request) => (request.tool_choice === 'none' ? says('Вот итог.') : then()));
      await send('ищи');
      const text = await answer();
      assert.match(text, /^Вот итог\./);
      assert.match(text, ending);
      assert.equal(requests.length, steps);
    }
  });

  await t.test('it pays only after a yes', async () => {
    for (const [button, paid] of [
      [1, false],
      [2, true],
    ]) {
      script(pay, () => says('Всё.'));
      await send('оплати');
      const choice = `#question button:nth-of-type(${button}):enabled`;
      await until(() => inPanel(`!!document.querySelector('${choice}')`));
      assert.match(await inPanel(`document.getElementById('question').textContent`), /5250/);
      assert.equal(isOpen('/paid'), false);
      await press(choice);
      assert.equal(await answer(), 'Всё.');
      assert.match(told(1), paid ? /Заказ оплачен/ : /declined/);
      assert.equal(isOpen('/paid'), paid);
    }
  });
});
