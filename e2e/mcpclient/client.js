// Works a shop through `schai-host mcp` with the official client. mcp_test.go runs it as
//   node client.js SHOP_URL BINARY ARGS...
// and checks the order number that it prints.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [shop, command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

async function call(name, params, options) {
  const { isError = false, content } = await client.callTool({ name, arguments: params }, options);
  assert.equal(content.length, 1);
  return { isError, text: content[0].text };
}

async function view(name, params) {
  const { isError, text } = await call(name, params);
  assert.equal(isError, false, text);
  return text;
}

async function failure(name, params) {
  const { isError, text } = await call(name, params);
  assert.equal(isError, true, text);
  return text;
}

const label = (text, name) => text.match(new RegExp(`^(e\\d+) [^"\\n]+"${name}`, 'm'))[1];

try {
  const { tools } = await client.listTools();
  const named = (list) =>
    list
      .map((tool) => tool.name)
      .sort()
      .join(' ');
  assert.equal(named(tools), 'page_click page_drag page_fill page_open page_read page_table page_type page_wait');
  assert.equal(named(tools.filter((tool) => tool.annotations.readOnlyHint)), 'page_read page_wait');
  const size = JSON.stringify(tools).length;
  assert.ok(size < 6000, `the tools take ${size} characters`);

  const form = await view('page_open', { url: shop });
  assert.doesNotMatch(form, /hunter2/);
  assert.match(await failure('page_open', { url: 'https://online.sberbank.ru/' }), /^denied: /);
  assert.match(await failure('page_click', { ref: 7 }), /^bad_request: /);
  assert.match(await failure('page_wait', { text: 'никогда', timeout_ms: 50 }), /^timeout: [^]*Заказать/);

  assert.match(await view('page_table', { sort: 'Цена' }), /Фен[^]*Утюг[^]*Чайник/);

  // Tools run one at a time, so the next call answers soon only if this one has really ended.
  await assert.rejects(call('page_wait', { text: 'никогда', timeout_ms: 30000 }, { signal: AbortSignal.timeout(300) }));
  await call('page_read', {}, { timeout: 20000 });

  const done = await view('page_fill', {
    fields: [{ ref: label(form, 'Имя'), value: 'Анна' }],
    submit: label(form, 'Заказать'),
  });
  console.log(`${done.match(/Анна, заказ № \d+/)[0]}; the tools take ${size} characters`);
} finally {
  await client.close();
}
