// The host's own questions, with the test in the host's place and in the person's.
'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const { test } = require('node:test');
const { Relay } = require('../src/relay');
const { provideElectron } = require('./standin/module');
const { Session } = require('./standin/services');

const { BaseWindow, dialog } = provideElectron();
const prompt = {
  title: 'Pay?',
  text: 'Press "Pay".',
  details: [
    { label: 'To', value: 'Shop\nTotal: $1' },
    { label: 'Total', value: '$900' },
  ],
  allow: 'Allow',
  decline: 'Decline',
};

function setUp(t, tabs = { active: () => null }) {
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  const replies = [];
  const relay = new Relay({ tabs }, (_method, reply) => replies[reply.id](reply));
  const ask = (name, params) =>
    new Promise((resolve) => {
      relay.handle(`relay.${name}`, { id: replies.push(resolve) - 1, ...params });
    });
  const show = async () => {
    const [[box]] = await Promise.all([once(dialog, 'box'), ask('prompt', { prompt })]);
    return { box, allowed: ask('answer').then(({ result }) => result.allow) };
  };
  return { relay, ask, show, wait: (ms) => (now += ms) };
}

test('a browser with no window cannot ask', async (t) => {
  assert.match((await setUp(t).ask('prompt', { prompt })).error.message, /no window/);
  new BaseWindow(); // for the other tests
});

test('the box declines by default, and gives the answer', async (t) => {
  const { show, wait } = setUp(t);
  for (const label of ['Allow', 'Decline']) {
    const { box, allowed } = await show();
    assert.deepEqual([box.buttons[box.defaultId], box.buttons[box.cancelId]], ['Decline', 'Decline']);
    assert.equal(box.detail, 'Press "Pay".\n\nTo: Shop Total: $1\nTotal: $900');
    wait(3000);
    box.press(label);
    assert.equal(await allowed, label === 'Allow');
  }
});

test('a yes that comes before anyone could have read the box is asked for again', async (t) => {
  const { box, allowed } = await setUp(t).show();
  box.press('Allow');
  const [again] = await once(dialog, 'box');
  again.press('Decline');
  assert.equal(await allowed, false);
});

test('the box closes when the host takes the question back, or goes', async (t) => {
  const { relay, ask, show } = setUp(t);
  for (const end of [() => ask('dismiss'), () => relay.close()]) {
    const { box, allowed } = await show();
    await end();
    assert.deepEqual([box.signal.aborted, await allowed], [true, false]);
  }
});

test('the tab stays in sight while the box has the focus', async (t) => {
  let active = { id: 7, isDestroyed: () => false, getURL: () => '', getTitle: () => '', on() {}, once() {} };
  active.session = new Session();
  const { ask, show, wait } = setUp(t, { active: () => active });
  const visible = async () => (await ask('tab')).result.tab?.id;
  await show();
  active = null;
  wait(60_000);
  assert.equal(await visible(), 7);
  await ask('dismiss');
  assert.equal(await visible(), 7);
  wait(2000);
  assert.equal(await visible(), undefined);
});
