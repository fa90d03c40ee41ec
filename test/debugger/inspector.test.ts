import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { LEAST_UPPER_BOUND, TraceMap, generatedPositionFor } from '@jridgewell/trace-mapping';
import { WebSocket } from 'ws';
import { scratch } from '#test/support/cli';
import { startDebugged } from './programs';

const source = readFileSync('test/fixtures/debugging/sums.ts', 'utf8');
const project = scratch({
  'sums.ts': source,
  'sums.flow.yaml': 'midlet: sums.ts\ndevices: nokia-6300\nsteps: []',
});

/** Speaks the inspector's protocol, as an editor does. */
async function attach(port) {
  const [{ webSocketDebuggerUrl }] = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
  const socket = new WebSocket(webSocketDebuggerUrl);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(Buffer.from(data).toString())));
  await once(socket, 'open');
  const take = async (isWanted) => {
    while (!messages.some(isWanted)) await once(socket, 'message');
    return messages.splice(messages.findIndex(isWanted), 1)[0];
  };
  let lastId = 0;
  const call = async (method, params = {}) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    return (await take((message) => message.id === id)).result;
  };
  const event = async (method, isWanted = (_params) => true) =>
    (await take((message) => message.method === method && isWanted(message.params))).params;
  return { call, event };
}

test.each([[['run', 'sums.ts', '--headless', '--device', 'nokia-6300']], [['test']]])(
  "Node's inspector stops at a line of the author's file in each turn of a loop: %j",
  async (words) => {
    const softkey = await startDebugged(words, project.path());
    const { call, event } = await attach(softkey.port);
    await call('Debugger.enable');
    await call('Runtime.runIfWaitingForDebugger');
    await event('Debugger.paused');
    const script = await event('Debugger.scriptParsed', ({ url }) => url === 'softkey-midlet.js');
    const map = new TraceMap(Buffer.from(script.sourceMapURL.split(',')[1], 'base64').toString());
    const file = pathToFileURL(project.path('sums.ts')).href;
    expect([map.sources, map.sourcesContent]).toEqual([[file], [source]]);
    const { line, column } = generatedPositionFor(map, {
      source: file,
      line: 7,
      column: 0,
      bias: LEAST_UPPER_BOUND,
    });
    await call('Debugger.setBreakpoint', {
      location: { scriptId: script.scriptId, lineNumber: line - 1, columnNumber: column },
    });
    for (const turn of [0, 1, 2, 3]) {
      await call('Debugger.resume');
      const [{ callFrameId }] = (await event('Debugger.paused')).callFrames;
      const { result } = await call('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'i' });
      expect(result.value).toBe(turn);
    }
    await call('Debugger.resume');
    expect((await softkey.ended).status).toBe(0);
  },
);
