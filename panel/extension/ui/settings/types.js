// What the host's settings.* methods take and give.

/** @typedef {(method: string, params?: Record<string, unknown>) => Promise<any>} Call */
/**
 * @typedef {{id: string, title: string, base_url: string, needs_key: boolean, key_url?: string, name_hint?: string}}
 *   Preset
 */

/**
 * @typedef {object} Stored a service, less its key
 * @property {string} preset
 * @property {string} base_url
 * @property {string} name
 * @property {boolean} has_key
 * @property {string} scope
 * @property {string} proxy
 * @property {string} certificate
 */

/**
 * @typedef {object} State
 * @property {string} path
 * @property {string} [broken]
 * @property {boolean} [mendable]
 * @property {string[]} [warnings]
 * @property {string} [in_use]
 * @property {string[]} [overridden]
 * @property {Stored} [model]
 * @property {Stored[]} [keys] the services that have a key stored, the latest last
 * @property {Preset[]} [presets]
 * @property {string[]} [closed]
 * @property {string[]} [open]
 * @property {string[]} [ask_on]
 * @property {boolean} ask_before_sending
 */

/**
 * @typedef {object} Context what each view is given
 * @property {Call} call
 * @property {import('./words.js').Translate} t
 * @property {State} state
 * @property {(view: View) => void} go shows another view
 * @property {() => void} back returns to the first view, with the settings read afresh
 * @property {() => void} reload shows the overview, with the settings read afresh
 * @property {(state: State) => void} saved is told that a model has been stored
 * @property {() => void} close returns to the chat
 */

/** @typedef {(context: Context) => HTMLElement} View */

export {};
