// Tells a step in the person's words: elements by their names and rows, and no message that was worded for a model.

import { t } from './words.js';

const MAX_QUOTE = 80;

/** @typedef {{ref: string, name: string, context?: string}} Target */
/** @typedef {{tool: string, params?: any, targets?: Target[], unconfirmed?: boolean, error?: {code: string}}} Step */
/** @typedef {(ref: string) => string} Namer */

/** @type {Record<string, import('./words.js').Word | undefined>} */
const REASONS = {
  declined: 'whyDeclined',
  denied: 'whyDenied',
  control_off: 'whyControl',
  stopped: 'whyStopped',
  secret_field: 'whySecret',
  file_input: 'whyFile',
  stale_ref: 'whyChanged',
  not_actionable: 'whyBlocked',
  bad_value: 'whyValue',
  load_failed: 'whyLoad',
  timeout: 'whyTimeout',
  no_tab: 'whyTab',
  tab_changed: 'whyTab',
};

/** @type {Map<string, (params: any, named: Namer) => (string | false | undefined)[]>} what each tool does, in order */
const TOOLS = new Map(
  Object.entries({
    page_open: (p, named) => [
      p.back
        ? t('stepBack')
        : t('stepOpen', p.ref ? named(p.ref) : shorten(String(p.url ?? '').replace(/^https?:\/\//, ''))),
    ],
    page_read: (p) =>
      p.tab
        ? [t(p.find ? 'stepFindInTab' : 'stepReadTab', p.tab, quote(p.find))]
        : [p.find ? t('stepFind', quote(p.find)) : t(p.scroll ? 'stepScroll' : 'stepRead')],
    page_click: (p, named) => [
      t(p.hover ? 'stepHover' : p.right ? 'stepMenu' : 'stepPress', p.ref ? named(p.ref) : quote(p.text)),
    ],
    page_type: (p, named) => [
      p.select && t('stepSelect', quote(p.select)),
      p.text === '' && t('stepClear', named(p.ref)),
      p.text && t(p.ref ? 'stepTypeIn' : 'stepType', quote(p.text), named(p.ref)),
      p.key && t('stepPress', p.times > 1 ? `${p.key} ×${p.times}` : p.key),
      p.submit && t('stepPress', 'Enter'),
    ],
    page_fill: (p, named) => [
      ...(p.fields ?? []).map((/** @type {{ref: string, value: unknown}} */ { ref, value }) =>
        typeof value === 'boolean'
          ? t(value ? 'stepTick' : 'stepUntick', named(ref))
          : t('stepFill', named(ref), quote(value)),
      ),
      p.submit && t('stepPress', named(p.submit)),
    ],
    page_table: (p) => [
      (!p.table || p.more) && t('stepGather'),
      p.where && t('stepChoose', quote(p.where)),
      p.group && t('stepGroup', quote(p.group)),
      p.sort && t('stepSort', quote(p.sort)),
      p.table && !(p.more || p.where || p.group || p.sort || p.save) && t('stepReadTable'),
      (p.save === 'xlsx' || p.save === 'csv') && t('stepSaveTable', p.save.toUpperCase()),
    ],
    page_wait: (p) => [p.gone ? t('stepWaitGone', quote(p.gone)) : t('stepWait', quote(p.text || p.element))],
    page_drag: (p, named) => [t(p.to ? 'stepDragTo' : 'stepDrag', named(p.ref), named(p.to))],
  }),
);

/**
 * @param {Step} step
 * @returns {import('./store.js').Entry}
 */
export function stepEntry({ tool, params, targets = [], unconfirmed, error }) {
  /** @type {Namer} */
  const named = (ref) => {
    const { name, context } = targets.find((target) => target.ref === ref) ?? {};
    const element = name ? quote(name) : t('unnamed');
    return context ? t('inRow', element, quote(context)) : element;
  };
  const parts = params && TOOLS.get(tool)?.(params, named);
  const told = parts?.filter(Boolean).join(', ') || t('stepOther');
  const text = told[0].toUpperCase() + told.slice(1);
  const reads = tool === 'page_read' || tool === 'page_wait' || undefined;
  if (!error && !unconfirmed) return { kind: 'step', text, reads };
  return {
    kind: 'step',
    text: `${text} — ${t(error ? (REASONS[error.code] ?? 'whyOther') : 'whyUnconfirmed')}`,
    failed: true,
    reads,
  };
}

/** @param {unknown} value a text, or a list of them */
export function quote(value) {
  return t('quoted', shorten([value].flat().join(', ')));
}

/** @param {string} text */
function shorten(text) {
  const characters = [...text.replace(/\s+/g, ' ')];
  return characters.slice(0, MAX_QUOTE).join('') + (characters.length > MAX_QUOTE ? '…' : '');
}
