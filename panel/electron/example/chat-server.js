// A mock of the browser maker's chat server. It never sees the tab: it names one tool at a time, and the panel brings
// back the reply. Where a real server asks a model, this one follows a fixed plan, with labels taken from the replies.
'use strict';

const { randomUUID } = require('node:crypto');
const { readFile } = require('node:fs/promises');
const path = require('node:path');
const { json } = require('node:stream/consumers');
const { listen } = require('./listen');

/**
 * @typedef {Generator<{tool: keyof import('../index').Tools, params: object}, string, import('../index').Page>} Errand
 */

/**
 * Puts a product in the cart of the shop that is open.
 * @param {string} task such as «чайник 2»
 * @param {string} url
 * @returns {Errand}
 */
function* buy(task, url) {
  const count = task.match(/\d+/)?.[0] ?? '1';
  const query = task.replace(/\d+/, '').trim();

  let page = yield { tool: 'page_open', params: { url: new URL(url).origin } };
  yield { tool: 'page_type', params: { ref: label(page, 'searchbox', ''), text: query, submit: true } };
  page = yield { tool: 'page_wait', params: { text: 'Найдено' } };
  page = yield { tool: 'page_click', params: { ref: label(page, 'link', query) } };
  const fields = [{ ref: label(page, 'spinbutton', 'количество'), value: count }];
  yield { tool: 'page_fill', params: { fields, submit: label(page, 'button', 'в корзину') } };
  page = yield { tool: 'page_read', params: { find: 'Итого' } };
  return page.snapshot.text.match(/Итого.*/)?.[0] ?? 'На странице нет итога.';
}

/**
 * @param {import('../index').Page} page
 * @param {string} role
 * @param {string} name
 */
function label({ snapshot }, role, name) {
  const element = snapshot.elements.find((e) => e.role === role && e.name.toLowerCase().includes(name.toLowerCase()));
  if (!element) throw new Error(`На странице нет элемента «${name || role}».`);
  return element.ref;
}

function startChatServer() {
  /** @type {Map<string, Errand>} */
  const errands = new Map();

  /**
   * Takes `{task, tab}` or `{id, reply}`, and gives `{id, call}` or `{answer}`.
   * @param {any} message
   */
  function step({ task, tab, id = randomUUID(), reply }) {
    const errand = errands.get(id) ?? (tab?.url && buy(task, tab.url));
    errands.delete(id);
    if (!errand) return { answer: 'Откройте магазин во вкладке.' };
    if (reply?.error) return { answer: reply.error.message };
    const { done, value } = errand.next(reply?.result);
    if (done) return { answer: value };
    errands.set(id, errand);
    return { id, call: value };
  }

  return listen(async (request, response) => {
    if (request.method === 'POST') {
      response.end(
        JSON.stringify(
          await json(request)
            .then(step)
            .catch((error) => ({ answer: error.message })),
        ),
      );
      return;
    }
    const [file, type] = request.url === '/panel.js' ? ['panel.js', 'text/javascript'] : ['panel.html', 'text/html'];
    response.setHeader('Content-Type', `${type}; charset=utf-8`);
    response.end(await readFile(path.join(__dirname, file)));
  });
}

exports.startChatServer = startChatServer;
