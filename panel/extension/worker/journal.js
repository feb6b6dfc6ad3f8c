// What a panel must be told when it takes over a host: the frames of the latest errand, and what still stands.

/** @typedef {import('../ui/session.js').Frame} Frame */

/** The frames, of either side, that make up an errand's story. */
const STORY = new Set([
  'say',
  'step',
  'row',
  'handoff',
  'question',
  'answer',
  'question_ended',
  'receipt',
  'table',
  'waiting',
  'alone',
  'tab_unread',
  'panel.dismissed',
  'panel.lost',
]);

export class Journal {
  /** @type {Frame[]} from the latest ask to its reply */
  #errand = [];
  #running = false;
  #asking = false;
  /** @type {Set<number>} the tabs in which the latest errand has worked */
  tabs = new Set();
  /** @type {Set<string>} those that the person has typed in the conversation, which no panel may store */
  passwords = new Set();
  /** @type {Map<string | undefined, Frame>} the last frame of each method that tells of a state */
  #states = new Map();

  /** @param {Frame} frame */
  note(frame) {
    const { id, method = '' } = frame;
    if (method === 'ask' && !this.#running) {
      this.#errand = [frame];
      this.#running = true;
      this.tabs = new Set();
      this.#states.delete('progress');
      this.#states.delete('panel.began');
      this.#states.delete('panel.tab');
      this.#states.delete('receipt');
    } else if (method === 'resume' && !this.#running) {
      this.#errand = [];
      this.passwords.clear();
      this.#states.delete('receipt');
    } else if (this.#running && (STORY.has(method) || id === this.#errand[0].id)) {
      // Each receipt is the whole list.
      if (method === 'receipt') this.#errand = this.#errand.filter((earlier) => earlier.method !== method);
      const isOlderNews = (/** @type {Frame} */ old) => old.method === 'table' && old.params.id === frame.params.id;
      if (method === 'table') this.#errand = this.#errand.filter((earlier) => !isOlderNews(earlier));
      this.#errand.push(frame);
      this.#running = STORY.has(method);
      this.#states.delete('draft');
    } else if (
      ['mcp', 'draft', 'progress', 'question', 'panel.began', 'panel.tab'].includes(method) &&
      id === undefined
    ) {
      this.#states.set(method, frame);
    } else if (method === 'receipt' && frame.params.entries?.length) {
      // An empty one must not take the place of a slow site's late answer.
      this.#states.set(method, frame);
    }
    if (method === 'panel.began' || method === 'panel.tab') this.tabs.add(frame.params.tabId ?? frame.params.id);
    if (method === 'question' || method === 'question_ended') this.#asking = method === 'question';
    if (method === 'question_ended') this.#states.delete('question');
  }

  /** @param {string[]} passwords */
  notePasswords(passwords) {
    for (const password of passwords) this.passwords.add(password);
  }

  get frames() {
    return [...this.#errand, ...this.#states.values()];
  }

  /** @returns {import('./attention.js').Activity} */
  get activity() {
    if (this.#asking) return 'asking';
    return this.#running || this.#states.get('mcp')?.params.clients?.length ? 'working' : 'idle';
  }

  get running() {
    return this.#running;
  }

  /** Whether the person has let the latest errand go on alone. It may have ended since. */
  get alone() {
    return this.#errand.findLast(({ method }) => method === 'alone')?.params.enabled === true;
  }

  /** @returns {Frame | undefined} the latest errand's reply */
  get reply() {
    return this.#running ? undefined : this.#errand.at(-1);
  }

  /**
   * Whether the running errand only reads that tab.
   * @param {number} tabId
   */
  isAttached(tabId) {
    const attached = this.#running ? (this.#errand[0].params.tabs ?? []) : [];
    return !this.tabs.has(tabId) && attached.some((/** @type {{id: string}} */ { id }) => id === String(tabId));
  }

  /** Whether a new host would lose anything: an errand, the model's memory of one, or MCP clients. */
  get worthKeeping() {
    return this.#errand.length > 0 || Boolean(this.#states.get('mcp')?.params.enabled);
  }

  /** @returns {number | undefined} the tab in which the agent last worked */
  get tabId() {
    return this.#states.get('panel.tab')?.params.tabId ?? this.#states.get('panel.began')?.params.id;
  }
}
