// The host's use of one tab's debugger. A webContents has a single debugger session, which the browser may be using too.
'use strict';

/**
 * What takes back each command that changes how a tab behaves. Detaching would do all this, but a shared debugger
 * stays attached. Fetch.disable lets paused requests go on, and ending auto-attach resumes and drops child sessions.
 * @type {Record<string, (params: any) => [string, object]>}
 */
const UNDO = {
  'Fetch.enable': () => ['Fetch.disable', {}],
  'Target.setAutoAttach': () => ['Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true }],
  'Network.setBypassServiceWorker': () => ['Network.setBypassServiceWorker', { bypass: false }],
  'Emulation.setFocusEmulationEnabled': () => ['Emulation.setFocusEmulationEnabled', { enabled: false }],
  'Page.setInterceptFileChooserDialog': () => ['Page.setInterceptFileChooserDialog', { enabled: false }],
  'Overlay.enable': () => ['Overlay.disable', {}],
  'Runtime.addBinding': ({ name }) => ['Runtime.removeBinding', { name }],
};

/**
 * Commands that report existing contexts and frames only if they were off before, and what switches each off.
 * @type {typeof UNDO}
 */
const RESTART = {
  'Runtime.enable': () => ['Runtime.disable', {}],
  'Target.setAutoAttach': UNDO['Target.setAutoAttach'],
};

class Attachment {
  #debugger;
  #borrowed;
  #listeners;
  #onMessage;
  #onDetach;
  #attached = true;
  /** @type {Map<string, [string, object]>} */
  #undo = new Map();
  /** @type {Set<string>} */
  #restarted = new Set();

  /**
   * Attaches, unless the browser already has.
   * @param {Electron.Debugger} debug
   * @param {(event: {sessionId?: string, method: string, params: unknown}) => void} event
   * @param {() => void} detached the tab closed, or the browser detached its debugger
   */
  constructor(debug, event, detached) {
    this.#debugger = debug;
    this.#borrowed = debug.isAttached();
    this.#listeners = debug.listenerCount('message');
    if (!this.#borrowed) debug.attach('1.3');

    /** @type {(event: unknown, method: string, params: unknown, sessionId: string) => void} */
    this.#onMessage = (_event, method, params, sessionId) => event({ sessionId: sessionId || undefined, method, params });
    this.#onDetach = () => {
      this.#stopListening();
      detached();
    };
    debug.on('message', this.#onMessage).on('detach', this.#onDetach);
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {string} [sessionId]
   */
  async send(method, params, sessionId) {
    // Electron marks the tab's own events with an empty session id, but rejects one in a command.
    if (sessionId) return this.#debugger.sendCommand(method, params, sessionId);

    if (this.#borrowed && Object.hasOwn(RESTART, method) && !this.#restarted.has(method)) {
      this.#restarted.add(method);
      this.#post(RESTART[method](params));
    }
    if (Object.hasOwn(UNDO, method)) this.#owe(UNDO[method](params));
    const result = await this.#debugger.sendCommand(method, params);
    if (method === 'Page.addScriptToEvaluateOnNewDocument') {
      this.#owe(['Page.removeScriptToEvaluateOnNewDocument', { identifier: result.identifier }]);
    }
    return result;
  }

  /**
   * Lets go of the tab, waiting for nothing: a page that hangs must not keep its requests paused.
   * @returns {boolean} whether the debugger is shared, and so stays attached
   */
  release() {
    this.#stopListening();
    // A listener that came after ours belongs to code that found the debugger attached and relies on it.
    const shared = this.#borrowed || this.#debugger.listenerCount('message') > this.#listeners;
    if (shared) this.#undo.forEach((command) => this.#post(command));
    else this.#debugger.detach();
    return shared;
  }

  /** @param {[string, object]} command */
  #owe(command) {
    if (this.#attached) this.#undo.set(JSON.stringify(command), command);
    else this.#post(command);
  }

  /** @param {[string, object]} command */
  #post([method, params]) {
    // These fail only once the tab or its debugger has gone, and then there is nothing to take back.
    this.#debugger.sendCommand(method, params).catch(() => {});
  }

  #stopListening() {
    this.#attached = false;
    this.#debugger.off('message', this.#onMessage).off('detach', this.#onDetach);
  }
}

exports.Attachment = Attachment;
