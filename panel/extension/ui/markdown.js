// Makes elements of a model's Markdown. Only the parser's tokens are used, never its HTML: tags in the text stay text,
// a picture is a link, and a link names its site.

import { Lexer } from '../marked/marked.js';
import { make } from './dom.js';
import { t } from './words.js';

/** @typedef {import('marked').Token} Token */

/** @type {Record<string, string | undefined>} */
const ENTITIES = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00a0',
  mdash: '—',
  ndash: '–',
  laquo: '«',
  raquo: '»',
};

/**
 * @param {string} text
 * @param {{breaks: boolean}} [options] whether the end of a line in the text breaks the line on the screen
 * @returns {(Node | string)[]}
 */
export function renderMarkdown(text, options = { breaks: true }) {
  try {
    return renderAll(Lexer.lex(text, { gfm: true, ...options }));
  } catch {
    // Nesting without end overflows the parser's stack.
    return [make('p', 'plain', text)];
  }
}

/**
 * @param {Token[]} [tokens]
 * @returns {(Node | string)[]}
 */
function renderAll(tokens = []) {
  return tokens.flatMap((token) => render(/** @type {import('marked').MarkedToken} */ (token)));
}

/**
 * @param {import('marked').MarkedToken} token
 * @returns {Node | string | (Node | string)[]}
 */
function render(token) {
  switch (token.type) {
    case 'space':
    case 'def':
      return [];
    case 'text':
      return token.tokens
        ? renderAll(token.tokens)
        : token.text.replace(/&(\w+);/g, (raw, name) => (Object.hasOwn(ENTITIES, name) && ENTITIES[name]) || raw);
    case 'escape':
      return token.text;
    case 'paragraph':
      return make('p', '', ...renderAll(token.tokens));
    case 'heading':
      return make(token.depth < 3 ? 'h2' : 'h3', '', ...renderAll(token.tokens));
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return make(token.type, '', ...renderAll(token.tokens));
    case 'br':
    case 'hr':
      return make(token.type, '');
    case 'codespan':
      return make('code', '', token.text);
    case 'code':
      return make('pre', '', token.text);
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'list':
      return list(token);
    case 'table':
      return table(token);
    case 'link':
      return link(token.href, renderAll(token.tokens));
    case 'image':
      return link(token.href, [token.text || t('picture')]);
    case 'html':
      // A table's cell has no other way to break a line.
      return /^<br ?\/?>$/.test(token.raw) ? make('br', '') : make(token.block ? 'p' : 'span', 'plain', token.raw);
    default:
      return token.raw;
  }
}

/** @param {import('marked').Tokens.List} token */
function list({ ordered, start, items }) {
  const made = make(ordered ? 'ol' : 'ul', '', ...items.map((item) => make('li', '', ...renderAll(item.tokens))));
  if (ordered) made.setAttribute('start', String(start));
  return made;
}

/** @param {import('marked').Tokens.Table} token */
function table({ header, rows }) {
  const row = (/** @type {import('marked').Tokens.TableCell[]} */ cells) =>
    make(
      'tr',
      '',
      ...cells.map((cell) => make(cell.header ? 'th' : 'td', cell.align ?? '', ...renderAll(cell.tokens))),
    );
  const box = make(
    'div',
    'table',
    make('table', '', make('thead', '', row(header)), make('tbody', '', ...rows.map(row))),
  );
  return Object.assign(box, { tabIndex: 0, role: 'region', ariaLabel: t('table') });
}

/**
 * The site stays in its ASCII spelling, in which a look-alike gives itself away.
 * @param {string} href
 * @param {(Node | string)[]} words
 */
function link(href, words) {
  const address = URL.canParse(href) ? new URL(href) : undefined;
  if (!address || !['http:', 'https:', 'mailto:'].includes(address.protocol) || address.username) return words;
  const made = Object.assign(make('a', '', ...words), {
    href: address.href,
    title: address.href,
    target: '_blank',
    rel: 'noreferrer',
  });
  const site = address.host || address.pathname;
  const saysSo = [site, address.href, `${address.protocol}//${site}`].includes(made.textContent);
  return saysSo ? made : [made, ' ', make('bdi', 'site', `(${site})`)];
}
