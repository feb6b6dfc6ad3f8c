// Evaluated in the open panel. It joins the panel's session as the panel's own modules do, and leaves `rigLink`.
import('/ui/session.js').then((session) => {
  const POLL_MS = 10_000;
  const frames = [];
  let wake = () => {};
  let closed = false;

  function keep(frame) {
    frames.push(JSON.stringify(frame));
    wake();
  }

  session.on('frame', (frame) => frame.method && keep(frame));

  globalThis.rigLink = {
    // The panel numbers its requests itself, so the reply gets the test's id back.
    send(message) {
      const { id, method, params } = JSON.parse(message);
      session.request(method, params).then((reply) => keep({ ...reply, id }));
    },

    async receive() {
      if (!frames.length && !closed) {
        await new Promise((resolve) => {
          wake = resolve;
          setTimeout(resolve, POLL_MS);
        });
      }
      if (closed) throw new Error('the panel is closed');
      return frames.splice(0);
    },

    close() {
      closed = true;
      wake();
      setTimeout(() => window.close());
    },
  };
});
