// The host's relay.* messages, each with the function that carries it out.

import { isAlone, showIfWatched } from './alone.js';
import { attach, detach, send } from './debugger.js';
import { beginAction, endAction } from './front.js';
import { admit, hold, release } from './hold.js';
import { evict } from './intruders.js';
import { keepingKeyboard, noteAction, reclaimKeyboard } from './keyboard.js';
import { blank, describe, openBeside, showTab } from './tabs.js';

/** @typedef {(method: string, params: object) => void} Notify sends a notification to the host */
/**
 * @typedef {{id: number, tabId: number, sessionId?: string, method: string, params?: Record<string, unknown>}} Params
 */

/** @type {Record<string, ((params: Params) => Promise<object | void>) | undefined>} */
const handlers = {
  'relay.send': send,
  'relay.tab': async ({ tabId }) => ({ tab: await describe(tabId) }),
  'relay.attach': ({ tabId }) => attach(tabId),
  'relay.detach': ({ tabId }) => detach(tabId),
  'relay.evict': async ({ tabId }) => ({ extension: await evict(tabId) }),
  'relay.blank': ({ tabId }) => keepingKeyboard(blank(tabId)),
  'relay.activate': ({ tabId }) => (isAlone() ? showIfWatched(tabId) : keepingKeyboard(showTab(tabId))),
  'relay.create': async ({ tabId }) => {
    const created = await openBeside(tabId);
    await admit(created); // or the hold would take it for a page's own
    return { tabId: created };
  },
  'relay.close': ({ tabId }) => keepingKeyboard(chrome.tabs.remove(tabId)),
  'relay.hold': async ({ tabId }) => {
    noteAction();
    await Promise.all([hold(tabId), isAlone() && beginAction(tabId)]);
  },
  'relay.admit': async ({ tabId }) => {
    reclaimKeyboard();
    return { loading: await admit(tabId) };
  },
  'relay.release': () => {
    endAction();
    return release();
  },
};

/**
 * Carries out one message and sends its relay.result. The work starts before this returns, which keeps the order.
 * @param {string} method
 * @param {Params} params
 * @param {Notify} reply
 */
export async function answer(method, params, reply) {
  const { id } = params;
  try {
    const handler = handlers[method];
    if (!handler) throw new Error(`The extension does not know ${method}: reload it on the browser's extensions page.`);
    reply('relay.result', { id, result: (await handler(params)) ?? {} });
  } catch (error) {
    reply('relay.result', { id, error: classify(error instanceof Error ? error.message : String(error)) });
  }
}

/**
 * Gives the relay's code for one of the browser's errors, which come as English text alone.
 * @param {string} message
 */
function classify(message) {
  if (message.startsWith('{')) return { code: 'cdp', message: String(JSON.parse(message).message) };
  if (/no tab with/i.test(message)) return { code: 'no_tab', message };
  if (/not attached|detached/i.test(message)) return { code: 'detached', message };
  if (/restricted by policy/i.test(message)) return { code: 'forbidden', message };
  if (/cannot (access|attach)|cannot be scripted|restricted|policy/i.test(message)) return { code: 'refused', message };
  return { code: 'cdp', message };
}
