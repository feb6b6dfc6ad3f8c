// webContents.debugger, with the quirks of Electron's own.
'use strict';

const { EventEmitter } = require('node:events');

class Debugger extends EventEmitter {
  #cdp;
  #target;
  #client;

  /**
   * @param target a promise of the target's id, which comes when the tab starts its first load: until then Electron
   *   answers no command
   */
  constructor(cdp, target) {
    super();
    this.#cdp = cdp;
    this.#target = target;
  }

  isAttached() {
    return this.#client !== undefined;
  }

  attach() {
    if (this.#client) throw new TypeError('Debugger is already attached to the target');
    const client = { pending: new Set(), sessions: new Set() };
    this.#client = client;
    const listen = (id, reportedAs) => {
      client.sessions.add(id);
      this.#cdp.on(id, (method, params) => {
        if (method === 'Target.attachedToTarget') listen(params.sessionId, params.sessionId);
        if (this.#client === client) this.emit('message', {}, method, params, reportedAs);
      });
      return id;
    };
    client.root = this.#target
      .then((targetId) => this.#cdp.send('Target.attachToTarget', { targetId, flatten: true }))
      .then(({ sessionId }) => listen(sessionId, ''));
    client.root.catch(() => this.detach());
  }

  detach() {
    const client = this.#client;
    if (!client) return;
    this.#client = undefined;
    client.root
      .then((sessionId) => this.#cdp.send('Target.detachFromTarget', { sessionId }))
      .catch(() => {}) // The target has closed.
      .then(() => client.sessions.forEach((id) => this.#cdp.removeAllListeners(id)));
    client.pending.forEach((reject) => reject(new Error('target closed while handling command')));
    this.emit('detach', {}, 'target closed'); // Whatever the cause.
  }

  sendCommand(method, params, sessionId) {
    const client = this.#client;
    return new Promise((resolve, reject) => {
      if (!client) throw new Error('No target available');
      if (sessionId === '') throw new Error('Empty session id is not allowed');
      if (method === 'Target.createTarget') throw new Error('Not supported');
      client.pending.add(reject);
      client.root
        .then((root) => this.#cdp.send(method, params, sessionId ?? root))
        .then(resolve, reject)
        .then(() => client.pending.delete(reject));
    });
  }
}

exports.Debugger = Debugger;
