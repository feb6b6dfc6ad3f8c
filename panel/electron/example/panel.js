// The chat panel: it carries the model's replies from the chat server to the host, and what came of them back.
'use strict';

const host = window.schaiHost;
const [control, task, goOn] = ['control', 'task', 'go-on'].map(
  (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)),
);
/** @type {AbortController | undefined} the errand that is running */
let errand;

/**
 * @param {'task' | 'note' | 'answer'} className
 * @param {string} textContent
 */
function show(className, textContent) {
  document.getElementById('log')?.append(Object.assign(document.createElement('p'), { className, textContent }));
}

/**
 * @template T
 * @param {Promise<import('../index').Reply<T>>} reply
 */
async function resultOf(reply) {
  const { result, error } = await reply;
  if (error) throw new Error(error.message);
  return result;
}

/**
 * @param {import('../index').LoopParams} params
 * @param {AbortSignal} signal
 */
async function run(params, signal) {
  let next = await resultOf(host.call('loop.begin', params));
  /** @type {import('../index').ModelReply | undefined} */
  let reply;
  for (;;) {
    const response = await fetch('/chat', { method: 'POST', body: JSON.stringify({ reply, next }), signal });
    if (!response.ok) throw new Error(await response.text());
    if (next.end) return next.end;
    reply = /** @type {import('../index').ModelReply} */ (await response.json());
    next = await resultOf(host.call('loop.step', { ticket: next.ticket, reply }));
  }
}

/** @param {import('../index').LoopParams} params */
async function start(params) {
  const { signal } = (errand = new AbortController());
  goOn.hidden = true;
  show('task', params.task);
  try {
    const { answer, ended, tab_id } = await run(params, signal);
    show('answer', answer);
    goOn.hidden = ended !== 'handover';
    goOn.onclick = () => start({ task: 'Готово, продолжай', tab_id });
  } catch (error) {
    show('answer', signal.aborted ? 'Остановлено.' : String(error));
  }
  errand = undefined;
}

// The card takes no focus, so no key that is being typed answers it, and its yes wakes late, so no stray click does.
host.on('question', ({ id, site, text, always }) => {
  const card = Object.assign(document.createElement('p'), { id: 'question', textContent: `${site}: ${text} ` });
  for (const textContent of ['Отклонить', 'Разрешить', ...(always ? ['Всегда для этого сайта'] : [])]) {
    const allow = textContent !== 'Отклонить';
    const button = card.appendChild(Object.assign(document.createElement('button'), { textContent, disabled: allow }));
    setTimeout(() => (button.disabled = false), 700);
    button.addEventListener('click', () =>
      host.call('answer', { id, allow, always: textContent.startsWith('Всегда') }),
    );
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
  errand?.abort(); // The host would refuse the model's next reply, so there is no need to wait for it.
  host.call('stop');
});
task.addEventListener('input', () => host.call('typing'));
document.getElementById('chat')?.addEventListener('submit', async (event) => {
  event.preventDefault();
  const text = task.value;
  task.value = '';
  if (!errand) return start({ task: text });
  show('task', text);
  const { error } = await host.call('say', { text });
  if (error) show('note', error.message);
});
