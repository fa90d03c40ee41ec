// The least of WebDriver that the tests need. Playwright drives only its own builds of these browsers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import WebSocket from 'ws';
import { eventually } from '#test/player/browser';
import { cleanUps, tempFolder } from '#test/player/harness';

/** Starts a program in a process group of its own, with a home that is thrown away. */
function start(command, words) {
  const HOME = tempFolder();
  const env = { ...process.env, HOME };
  const child = spawn(command, words(HOME), { env, detached: true, stdio: 'ignore' });
  const exited = once(child, 'exit');
  cleanUps.push(async () => {
    process.kill(-Number(child.pid), 'SIGTERM');
    await exited;
  });
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const keyActions = (value) => [
  {
    type: 'key',
    id: 'keyboard',
    actions: [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ],
  },
];

/** Firefox speaks WebDriver BiDi by itself. */
export async function firefox() {
  const port = await freePort();
  start('firefox-esr', (home) => [
    '--headless',
    '--profile',
    home,
    '--width=1280',
    '--height=900',
    `--remote-debugging-port=${port}`,
  ]);
  const socket = await eventually(async () => {
    const opening = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(opening, 'open');
    return opening.on('error', () => undefined);
  });
  const waiting = [];
  socket.on('message', (data) => ((message) => waiting[message.id]?.(message))(JSON.parse(data)));
  const send = async (method, params) => {
    const reply = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
    if (reply.type === 'error') throw new Error(reply.message);
    return reply.result;
  };
  await send('session.new', { capabilities: {} });
  const [{ context }] = (await send('browsingContext.getTree', {})).contexts;
  return {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    press: (key) => send('input.performActions', { context, actions: keyActions(key) }),
    async evaluate(expression) {
      const reply = await send('script.evaluate', { expression, target: { context }, awaitPromise: true });
      if (reply.type === 'exception') throw new Error(reply.exceptionDetails.text);
      return reply.result.value;
    },
  };
}

/** WebKitGTK speaks classic WebDriver, and needs a display. */
export async function webkit() {
  const port = await freePort();
  start('xvfb-run', () => ['-a', '-s', '-screen 0 1280x900x24', 'WebKitWebDriver', `--port=${port}`]);
  const post = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  await eventually(() => post('/status'));
  const session = `/session/${(await post('/session', { capabilities: {} })).sessionId}`;
  await post(`${session}/window/rect`, { width: 1280, height: 900 });
  return {
    goto: (url) => post(`${session}/url`, { url }),
    press: (key) => post(`${session}/actions`, { actions: keyActions(key) }),
    evaluate: (expression) => post(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
  };
}
