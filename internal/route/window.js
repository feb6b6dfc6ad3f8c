/**
 * Fills window.html with a route.Prompt, and waits for the person's answer.
 * @param {{lang: string, title: string, text: string, details?: {label: string, value: string}[], allow: string,
 *   decline: string}} prompt
 * @returns {Promise<boolean>}
 */
// eslint-disable-next-line no-unused-vars -- window.go calls it
function ask(prompt) {
  // A click that was meant for what the window has just covered must not allow anything.
  const ALLOW_WAKES_MS = 1000;

  /** @type {(id: 'title' | 'text' | 'allow' | 'decline') => HTMLElement} */
  const fill = (id) =>
    Object.assign(/** @type {HTMLElement} */ (document.getElementById(id)), { textContent: prompt[id] });
  /** @type {(tag: string, textContent: string) => HTMLElement} */
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  document.documentElement.lang = prompt.lang;
  document.title = `Schai: ${prompt.title}`;
  fill('title');
  fill('text');
  for (const { label, value } of prompt.details ?? []) {
    document.getElementById('details')?.append(make('dt', label), make('dd', value));
  }
  const allow = fill('allow');
  const decline = fill('decline');
  decline.focus();
  requestAnimationFrame(() => setTimeout(() => allow.removeAttribute('disabled'), ALLOW_WAKES_MS));

  return new Promise((answer) => {
    allow.addEventListener('click', (event) => answer(event.isTrusted));
    decline.addEventListener('click', () => answer(false));
    addEventListener('keydown', (event) => event.key === 'Escape' && answer(false));
  });
}
