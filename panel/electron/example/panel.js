// The chat panel: it carries tool calls from the chat server to the host, and the replies back.
'use strict';

const host = window.schaiHost;
const [control, task, send] = ['control', 'task', 'send'].map(
  (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)),
);
let errand = new AbortController();

/**
 * @param {'task' | 'note' | 'answer'} className
 * @param {string} textContent
 */
function show(className, textContent) {
  document.getElementById('log')?.append(Object.assign(document.createElement('p'), { className, textContent }));
}

/** @param {object} message */
async function post(message) {
  const response = await fetch('/chat', { method: 'POST', body: JSON.stringify(message), signal: errand.signal });
  return response.json();
}

/** @param {string} text */
async function run(text) {
  const begun = await host.call('begin', { task: text });
  if (begun.error) return begun.error.message;
  let next = await post({ task: text, ...begun.result });
  while (next.call) next = await post({ id: next.id, reply: await host.call(next.call.tool, next.call.params) });
  return next.answer;
}

/** @type {Set<string>} the sites to which words may be carried for as long as the panel is open */
const trusted = new Set();

// The card takes no focus, so no key that is being typed answers it, and its yes wakes late, so no stray click does.
host.on('question', ({ id, kind, site, text }) => {
  if (kind === 'share' && trusted.has(site)) return void host.call('answer', { id, allow: true });
  const card = Object.assign(document.createElement('p'), { id: 'question', textContent: `${site}: ${text} ` });
  for (const textContent of ['Отклонить', 'Разрешить', ...(kind === 'share' ? ['Всегда для этого сайта'] : [])]) {
    const allow = textContent !== 'Отклонить';
    const button = card.appendChild(Object.assign(document.createElement('button'), { textContent, disabled: allow }));
    setTimeout(() => (button.disabled = false), 700);
    button.addEventListener('click', () => {
      if (textContent.startsWith('Всегда')) trusted.add(site);
      host.call('answer', { id, allow });
    });
  }
  document.getElementById('log')?.append(card);
});
host.on('question_ended', () => document.getElementById('question')?.remove());
host.on('toast', ({ text }) => show('note', text));
host.on('handoff', ({ url }) => show('note', `Агенту закрыт ${new URL(url).host}: повторите действие сами.`));
host.call('hello', { consent: true }).then(({ result, error }) => {
  if (error) show('note', error.message);
  else control.checked = result.control;
});

control.addEventListener('change', () => host.call('control', { enabled: control.checked }));
document.getElementById('stop')?.addEventListener('click', () => {
  errand.abort(); // The host's stop ends only the calls that it has; the next one must not be fetched either.
  host.call('stop');
});
document.getElementById('chat')?.addEventListener('submit', async (event) => {
  event.preventDefault();
  errand = new AbortController();
  send.disabled = true;
  show('task', task.value);
  show('answer', await run(task.value).catch((error) => (errand.signal.aborted ? 'Остановлено.' : error.message)));
  send.disabled = false;
});
