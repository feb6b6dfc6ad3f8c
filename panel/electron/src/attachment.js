// The host's use of one tab's debugger. A webContents has a single debugger session, which the browser may be using
// too.
'use strict';

/** @type {[string, object]} */
const STOP_PAUSING = ['Fetch.disable', {}];

/**
 * What takes back each command that changes how a tab behaves. Detaching would do all this, but a shared debugger
 * stays attached. Fetch.disable lets paused requests go on, and ending auto-attach resumes and drops child sessions.
 * @type {Map<string, [string, object]>}
 */
const UNDO = new Map([
  ['Fetch.enable', STOP_PAUSING],
  [
    'Target.setAutoAttach',
    ['Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true }],
  ],
  ['Network.setBypassServiceWorker', ['Network.setBypassServiceWorker', { bypass: false }]],
  ['Emulation.setFocusEmulationEnabled', ['Emulation.setFocusEmulationEnabled', { enabled: false }]],
  ['Page.setInterceptFileChooserDialog', ['Page.setInterceptFileChooserDialog', { enabled: false }]],
  ['Overlay.enable', ['Overlay.disable', {}]],
]);

/** On a shared debugger these would end events that the browser may be listening to. */
const SILENCING = new Set(['Network.disable', 'DOM.disable']);

class Attachment {
  #debugger;
  #borrowed;
  #listeners;
  #onMessage;
  #onDetach;
  /** @type {Set<[string, object]>} */
  #owed = new Set();
  /** @type {Map<string, string | undefined>} the requests that wait for the host, each with its child session */
  #paused = new Map();
  /** The host holds the mouse button down. */
  #pressed = false;

  /**
   * Attaches, unless the browser already has.
   * @param {Electron.Debugger} debug
   * @param {(event: {sessionId?: string, method: string, params: unknown}) => void} event
   * @param {() => void} detached the tab closed, or the browser detached its debugger
   */
  constructor(debug, event, detached) {
    this.#debugger = debug;
    this.#borrowed = debug.isAttached();
    if (!this.#borrowed) debug.attach('1.3');

    /** @type {(event: unknown, method: string, params: any, sessionId: string) => void} */
    this.#onMessage = (_event, method, params, child) => {
      const sessionId = child || undefined;
      const pausedForHost = method === 'Fetch.requestPaused' && this.#owed.has(STOP_PAUSING);
      if (pausedForHost) this.#paused.set(params.requestId, sessionId);
      event({ sessionId, method, params });
    };
    this.#onDetach = () => {
      this.#stopListening();
      detached();
    };
    debug.on('message', this.#onMessage).on('detach', this.#onDetach);
    this.#listeners = debug.listenerCount('message');
  }

  /** A listener that came after ours belongs to code that found the debugger attached and relies on it. */
  get #shared() {
    return this.#borrowed || this.#debugger.listenerCount('message') > this.#listeners;
  }

  /**
   * @param {string} method
   * @param {{requestId?: string, errorReason?: string, type?: string}} params
   * @param {string} [sessionId]
   * @returns {Promise<object>}
   */
  send(method, params, sessionId) {
    if (/^Fetch\.(continue|fail|fulfill)/.test(method)) this.#paused.delete(params.requestId ?? '');
    if (method === 'Input.dispatchMouseEvent' && params.type !== 'mouseMoved') {
      this.#pressed = params.type === 'mousePressed';
    }
    // Electron marks the tab's own events with an empty session id, but rejects one in a command.
    if (sessionId) return this.#debugger.sendCommand(method, params, sessionId);
    if (SILENCING.has(method) && this.#shared) return Promise.resolve({});

    const undo = UNDO.get(method);
    if (undo && !this.#owed.has(undo)) {
      this.#owed.add(undo);
      // Frames that the browser's own auto-attach has reported are reported again only once it has been off.
      if (method === 'Target.setAutoAttach' && this.#borrowed) this.#post(undo);
    }
    return this.#debugger.sendCommand(method, params);
  }

  /**
   * Lets go of the tab, waiting for nothing: a page that hangs must not keep its requests paused.
   * Those are failed first. Letting go would send them, and the person may not have allowed one yet.
   * @returns {boolean} whether the debugger is shared, and so stays attached
   */
  release() {
    const shared = this.#shared;
    this.#stopListening();
    for (const [requestId, sessionId] of this.#paused) {
      // The page may have given the request up.
      this.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }, sessionId).catch(() => {});
    }
    // A page takes no input while a drag is under way, and one that a host has died in would never end.
    if (this.#pressed) this.#post(['Input.cancelDragging', {}]);
    if (shared) this.#owed.forEach((command) => this.#post(command));
    else this.#debugger.detach();
    return shared;
  }

  /** @param {[string, object]} command */
  #post([method, params]) {
    // These fail only once the tab or its debugger has gone, and then there is nothing to take back.
    this.#debugger.sendCommand(method, params).catch(() => {});
  }

  #stopListening() {
    this.#debugger.off('message', this.#onMessage).off('detach', this.#onDetach);
  }
}

exports.Attachment = Attachment;
