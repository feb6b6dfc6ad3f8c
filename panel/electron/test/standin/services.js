// Electron's `dialog` and `session`, as far as the package meets them.
'use strict';

const { EventEmitter } = require('node:events');

/** A box stays until it is cancelled, or a test that has heard 'box' presses one of its buttons. */
const dialog = Object.assign(new EventEmitter(), {
  showMessageBox: (...args) =>
    new Promise((resolve) => {
      const options = args.at(-1);
      options.signal.addEventListener('abort', () => resolve({ response: options.cancelId }));
      dialog.emit('box', { ...options, press: (label) => resolve({ response: options.buttons.indexOf(label) }) });
    }),
});

/** With no handler, every permission is granted. */
class Session extends EventEmitter {
  #request = (_contents, _permission, answer) => answer(true);
  #check = () => true;

  setPermissionRequestHandler(handler) {
    this.#request = handler;
  }
  setPermissionCheckHandler(handler) {
    this.#check = handler;
  }

  /** For tests: a tab starts a download. Returns its path, which is empty if Electron would open a Save dialog. */
  downloaded(contents, filename) {
    let path = '';
    const item = Object.assign(new EventEmitter(), {
      getFilename: () => filename,
      getSavePath: () => path,
      setSavePath: (chosen) => (path = chosen),
    });
    this.emit('will-download', { defaultPrevented: false }, item, contents);
    return path;
  }

  /** For tests: a page asks for a permission. */
  requested(contents, permission) {
    return new Promise((answer) => this.#request(contents, permission, answer, { isMainFrame: true }));
  }

  /** For tests: a page, or a worker if `contents` is null, looks whether it has one. */
  checked(contents, permission) {
    return this.#check(contents, permission, '', { isMainFrame: true });
  }
}

module.exports = { dialog, session: { defaultSession: new Session() }, Session };
