import type { Debugging } from '#driver/session/program';
import type { DebugLaunch, RelayedMessage } from '../contracts/debugging';

/** How often a running phone asks the server for the debugger's commands. */
const POLL_MS = 100;

/** It blocks, which a worker may do, because a suspended phone stands still in the middle of a call. */
function post(url: string, body: Uint8Array<ArrayBuffer> | null = null): unknown {
  const request = new XMLHttpRequest();
  try {
    request.open('POST', url, false);
    request.send(body);
    return JSON.parse(request.responseText);
  } catch {
    // The server has been stopped, and the debugger's socket with it.
    return ['detached'];
  }
}

/** Connects a run to the debugger that the server relays at `url`. */
export async function debuggingAt(url: string, hasEnded: () => boolean): Promise<Debugging> {
  const told = post(`${url}/0/launch`) as DebugLaunch;
  if (!('launch' in told)) return { sourceMap: told.sourceMap };
  const base = `${url}/${told.launch}`;
  let polledAt = 0;
  const agent = new (await import('#tools/debugger/jdwp/agent')).Agent({
    send: (packet) => void post(`${base}/send`, packet),
    receive(wait) {
      if (!wait && performance.now() - polledAt < POLL_MS) return [];
      const messages = post(`${base}/${wait ? 'wait' : 'poll'}`) as RelayedMessage[];
      polledAt = performance.now();
      return messages.map((message) => (typeof message === 'string' ? message : Uint8Array.from(message)));
    },
  });
  const watch = setInterval(() => {
    if (!hasEnded()) return;
    clearInterval(watch);
    agent.close();
    agent.detach();
    post(`${base}/end`);
  }, POLL_MS);
  return { attach: (machine) => agent.attach(machine) };
}
