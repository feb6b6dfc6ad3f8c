// The pieces that the views are made of. Text goes in as text.

import { worded } from '../words.js';

/** @typedef {string | Node | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} className
 * @param {...Child} children
 */
export function box(className, ...children) {
  return element('div', { className }, ...children);
}

/** @param {...Child} children */
export function hint(...children) {
  return element('p', { className: 'hint' }, ...children);
}

/**
 * @param {string} text
 * @param {() => unknown} pressed
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, pressed, properties) {
  return element('button', { type: 'button', onclick: () => void pressed(), ...properties }, text);
}

/** @param {Partial<HTMLInputElement>} properties */
export function input(properties) {
  return element('input', { type: 'text', autocomplete: 'off', spellcheck: false, ...properties });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {...Child} notes
 */
export function field(label, control, ...notes) {
  return box('field', element('label', { htmlFor: control.id }, label), control, ...notes);
}

/**
 * A link that shows where it leads.
 * @param {string} href
 */
export function link(href) {
  return element('a', { href, target: '_blank', rel: 'noreferrer' }, new URL(href).host);
}

/**
 * A view under its title, which takes the keyboard when the view is shown unless something else asks for it.
 * @param {string} title
 * @param {HTMLButtonElement} leave
 * @param {...Child} content
 */
export function page(title, leave, ...content) {
  leave.id = 'settings-leave';
  return box('settings-page', box('title', element('h2', { tabIndex: -1 }, title), leave), ...content);
}

/**
 * @param {string} name
 * @param {string} title
 * @param {...HTMLElement} content
 */
export function section(name, title, ...content) {
  return element(
    'section',
    { id: `settings-${name}`, ariaLabel: title },
    element('h3', { tabIndex: -1 }, title),
    ...content,
  );
}

export function privacyLink() {
  return worded(element('a', { id: 'settings-privacy', href: 'privacy.html', target: '_blank' }), 'privacy');
}

/** A line that tells how a request is going. It is empty, and takes no room, until then. */
export function statusLine() {
  const line = element('div', { className: 'status', role: 'status' });
  /**
   * @param {'' | 'busy' | 'fault'} kind
   * @param {string} text
   * @param {...HTMLElement} offers
   */
  function show(kind, text, ...offers) {
    line.className = `status ${kind}`;
    line.replaceChildren(...(text ? [element('p', {}, text)] : []), ...offers);
    if (text) line.scrollIntoView({ block: 'nearest' });
  }
  return { line, show };
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
