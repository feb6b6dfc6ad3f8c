// The entry of privacy.html. It shows the privacy policy, which `make generate` copies from the docs.

import { byId } from './dom.js';
import { renderMarkdown } from './markdown.js';
import { language, t, translate } from './words.js';

const policy = await (await fetch(language() === 'ru' ? 'docs/privacy.ru.md' : 'docs/privacy.md')).text();
// A line that only links to another page of the docs would lead nowhere.
const text = policy.replace(/^\[.*\]\([\w.]+\.md\)$/gm, '');
byId('policy', HTMLElement).append(...renderMarkdown(text, { breaks: false }));
document.title = t('privacy');
translate();
