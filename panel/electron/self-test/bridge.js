// Carries a case player's frames to the package and back.
'use strict';

const { once } = require('node:events');
const { encode, decoder } = require('../src/frames');

/** @type {(keyof import('../index').Notifications)[]} */
const NOTIFICATIONS = ['toast', 'handoff', 'step', 'question', 'question_ended', 'receipt'];

/**
 * Serves the player until its input ends, and then closes the host.
 * @param {Pick<import('../index').Host, 'call' | 'on' | 'close'>} host
 * @param {Electron.Dialog} dialog
 * @param {NodeJS.ReadableStream} input
 * @param {NodeJS.WritableStream} output
 * @returns {Promise<string>} what went wrong that the player cannot see, if anything
 */
async function bridge(host, dialog, input, output) {
  const boxes = watchBoxes(dialog);
  for (const method of NOTIFICATIONS) host.on(method, (params) => output.write(encode({ method, params })));
  input.on(
    'data',
    decoder(Infinity, async ({ id, method, params }) =>
      output.write(encode({ id, ...(await host.call(method, params)) })),
    ),
  );
  await once(input, 'end');
  await host.close();
  return boxes.size > 0 ? `message boxes left open over the window: ${boxes.size}` : '';
}

/**
 * Electron shows a page's alert and confirm through `dialog`. So does the package show a question of the host's own,
 * which is declined here: nobody sits before a case.
 * @param {Electron.Dialog} dialog
 * @returns {Set<unknown>} the boxes that are open, at any time
 */
function watchBoxes(dialog) {
  const open = new Set();
  const show = dialog.showMessageBox;
  /** @param {any[]} args */
  dialog.showMessageBox = (...args) => {
    const { type, cancelId } = args.at(-1);
    if (type === 'question') return Promise.resolve({ response: cancelId, checkboxChecked: false });
    const box = Reflect.apply(show, dialog, args);
    open.add(box);
    return box.finally(() => open.delete(box));
  };
  return open;
}

exports.bridge = bridge;
