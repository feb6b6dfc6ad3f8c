// Waiting, and counting the page's timers. Timers and animation frames are numbered in one sequence for the page and
// for us, so the gap between two numbers of ours counts those that the page has set.

/** A watch that the host never ended, because it died, ends itself. */
export const WATCH_LIFE = 40_000;

/** How many timers and frames we have set ourselves. */
const ours = { timers: 0, frames: 0 };

/** How many timers and idle callbacks the page has ever set. */
export function pageTimers() {
  const [timer, idle] = [setTimeout(() => {}, WATCH_LIFE), requestIdleCallback(() => {})];
  clearTimeout(timer);
  cancelIdleCallback(idle);
  return Number(timer) + idle - (ours.timers += 2);
}

/** How many animation frames the page has ever asked for. */
export function pageFrames() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id - ++ours.frames;
}

/**
 * @param {number} milliseconds
 * @param {(wake: () => void) => void} [alsoOn] is handed a way to end the pause early
 * @returns {Promise<void>}
 */
export function pause(milliseconds, alsoOn) {
  return new Promise((resolve) => {
    ours.timers++;
    const timer = setTimeout(resolve, milliseconds);
    alsoOn?.(() => resolve(clearTimeout(timer)));
  });
}

/** Resolves after the next frame is drawn, or soon in a tab that draws none. */
export async function nextFrame() {
  ours.frames++;
  await pause(100, (wake) => requestAnimationFrame(wake));
  await nextTask();
}

/** Resolves once the tasks that are queued now have run. */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Whether the document is still being parsed, or waits for a deferred script. */
export function isLoading() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return (
    document.readyState === "loading" ||
    (document.readyState === "interactive" && entry?.domContentLoadedEventStart === 0)
  );
}
