'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { encode, decoder } = require('../src/frames');

test('frames come out whole wherever the stream is cut', () => {
  const messages = [{ text: 'Агент: клик e7 🙂' }, {}, { id: 3 }];
  const stream = Buffer.concat(messages.map(encode));
  for (let cut = 0; cut <= stream.length; cut++) {
    const got = [];
    const decode = decoder(100, (message) => got.push(message));
    decode(stream.subarray(0, cut));
    decode(stream.subarray(cut));
    assert.deepEqual(got, messages);
  }
});

test('what is not a frame is refused without being quoted', () => {
  assert.throws(() => decoder(100, assert.fail)(Buffer.from('Usage: something else')), RangeError);
  const broken = encode({ password: 'hunter22' }).fill(' ', 4, 5);
  assert.throws(() => decoder(100, assert.fail)(broken), { message: 'a frame that is not JSON' });
});
