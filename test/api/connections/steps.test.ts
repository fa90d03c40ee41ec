import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { BIN, scratch } from '#test/support/cli';

const midlet = (body) => `
  import { Connector, MIDlet, PushRegistry, System } from 'softkey/midp';
  export default class extends MIDlet {
    async startApp() {
      try { ${body} } catch (error) { console.log(String(error)); }
      this.notifyDestroyed();
    }
  }`;

const fetching = (url) =>
  midlet(`const http = await Connector.open('${url}');
    console.log(await http.getResponseCode(), await http.openInputStream().read());`);

const run = (source, ...options) =>
  scratch({ 'a.ts': source }).softkey('run', 'a.ts', '--headless', ...options);

test('a reply step answers a request made in startApp', () => {
  const steps = "[{reply: {url: 'http://example.com/*', status: 201, body: A, delay: 3s}}]";
  expect(run(fetching('http://example.com/a'), '--steps', steps, '--for', '5s').stdout).toBe('201 65\n');
});

test('a server is reached only with --network', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(`${++requests}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const file = scratch({ 'a.ts': fetching(`http://127.0.0.1:${server.address().port}/`) }).path('a.ts');
  const output = async (...options) =>
    (await promisify(execFile)(process.execPath, [BIN, 'run', file, '--headless', ...options])).stdout;
  try {
    expect(await output()).toBe('javax.microedition.io.ConnectionNotFoundException: No network coverage\n');
    expect(await output('--network')).toBe(`200 ${'1'.charCodeAt(0)}\n`);
  } finally {
    server.close();
  }
});

test('an alarm, and then a message, launch a midlet that has ended', () => {
  const source = midlet(`
    const now = System.currentTimeMillis();
    if (PushRegistry.listConnections(false).length === 0) {
      PushRegistry.registerConnection('sms://:7', 'default', '*');
      PushRegistry.registerAlarm('default', now + 60_000);
    }
    const [waiting] = PushRegistry.listConnections(true);
    const message = waiting && (await (await Connector.open(waiting)).receive());
    console.log(Math.floor(now / 1000) % 3600, message?.getPayloadText() ?? 'no message');`);
  const steps = '[{wait: 90s}, {sms: {port: 7, text: wake up}}, {wait: 5s}]';
  expect(run(source, '--steps', steps).stdout).toBe('0 no message\n60 no message\n90 wake up\n');
});
