// A mock of a model, which can only fill the example shop's cart. Put a request to your own in its place.
'use strict';

const { randomUUID } = require('node:crypto');

/**
 * @param {string} name
 * @param {object} params
 */
function call(name, params) {
  const toolCall = { id: randomUUID(), type: 'function', function: { name, arguments: JSON.stringify(params) } };
  return { role: 'assistant', content: null, tool_calls: [toolCall] };
}

/**
 * Takes a request for a chat completion, and gives the reply's message.
 * @param {{messages: {role?: string, content?: string | null}[]}} request
 * @returns {Promise<import('../index').ModelReply & {role: string}>}
 */
async function complete({ messages }) {
  const last = (/** @type {string} */ role) => messages.findLast((message) => message.role === role)?.content ?? '';
  const view = last('tool');
  const [, product, count = '1'] = last('user').match(/([^\s\d]+)\s*(\d+)?\s*$/) ?? []; // Such as «чайник 2».
  const label = (/** @type {string} */ start) => view.match(new RegExp(`^(e\\d+) \\S+ "${start}`, 'mi'))?.[1];
  const total = view.match(/Итого.*/)?.[0];

  if (view.includes('Заказ оплачен')) return { role: 'assistant', content: 'Заказ оплачен.' };
  if (total) return call('hand_over', { step: 'payment', text: `${total}. Оплата за вами.` });
  if (label('Количество')) {
    return call('page_fill', { fields: [{ ref: label('Количество'), value: count }], submit: label('В корзину') });
  }
  const link = view.match(/^(e\d+) \S+ ".*«/m)?.[1];
  if (link) return call('page_click', { ref: link });
  if (label('Поиск')) return call('page_type', { ref: label('Поиск'), text: product, submit: true });
  return { role: 'assistant', content: 'Откройте магазин во вкладке.' };
}

exports.complete = complete;
