// The browser maker's chat server. It runs the model and keeps the conversation, and never sees the tab.
'use strict';

const { readFile } = require('node:fs/promises');
const path = require('node:path');
const { json } = require('node:stream/consumers');
const { listen } = require('./listen');
const model = require('./model');

function startChatServer() {
  /** @type {{role?: string, content?: string | null, tool_call_id?: string}[]} */
  const messages = [];

  /**
   * Takes the model's last reply with what the host made of it, and gives its next one.
   * @param {{reply?: import('../index').ModelReply, next: import('../index').LoopResult}} step
   */
  async function respond({ reply, next }) {
    if (messages.length === 0) messages.push({ role: 'system', content: next.prompt });
    if (reply?.content || reply?.tool_calls?.length) messages.push(reply);
    messages.push(...next.messages);
    for (const { tool_call_id, content } of next.replace ?? []) {
      const earlier = messages.find((message) => message.tool_call_id === tool_call_id);
      if (earlier) earlier.content = content;
    }
    if (next.end) return {};
    const tools = next.tools.map((tool) => ({ type: 'function', function: tool }));
    return model.complete({ messages, ...(tools.length > 0 && { tools, tool_choice: next.tool_choice }) });
  }

  return listen(async (request, response) => {
    if (request.method === 'POST') {
      try {
        response.end(JSON.stringify(await respond(/** @type {any} */ (await json(request)))));
      } catch (error) {
        response.writeHead(500).end(String(error));
      }
      return;
    }
    const [file, type] = request.url === '/panel.js' ? ['panel.js', 'text/javascript'] : ['panel.html', 'text/html'];
    response.setHeader('Content-Type', `${type}; charset=utf-8`);
    response.end(await readFile(path.join(__dirname, file)));
  });
}

exports.startChatServer = startChatServer;
