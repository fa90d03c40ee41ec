// Every server here is the test's own, on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { promisify } from 'node:util';
import {
  brotliCompressSync,
  brotliDecompressSync,
  deflateRawSync,
  deflateSync,
  gunzipSync,
  gzipSync,
  inflateRawSync,
  inflateSync,
} from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { maskedSummaryOf, summaryOf } from '#driver/session/requests';
import { expectRequest } from '#driver/steps/request-steps';
import { ConnectionLog } from '#kernel/connection-log';
import { BIN, scratch } from '#test/support/cli';
import { launchSource, midletSource } from '#test/support/midlet';
import { harText } from '#tools/flows/har';
import { repliesInHar } from '#tools/flows/har-replay';

const CLIENT = `
const bytes = (text) => Int8Array.from(text, (letter) => letter.charCodeAt(0));
async function readTo(input, end) {
  let text = '';
  for (let byte; (byte = await input.read()) >= 0 && byte !== end; ) text += String.fromCharCode(byte);
  return text;
}
async function ask(url, body, headers = {}) {
  try {
    const connection = await Connector.open(url);
    for (const name in headers) connection.setRequestProperty(name, headers[name]);
    if (body) {
      connection.setRequestMethod('POST');
      await connection.openOutputStream().write(bytes(body));
    }
    const text = await readTo(connection.openInputStream());
    console.log(await connection.getResponseCode(), text);
    return text;
  } catch (error) {
    console.log(error.getMessage());
  }
}
async function chat(url) {
  const socket = await Connector.open(url);
  const [input, output] = [socket.openInputStream(), socket.openOutputStream()];
  for (const line of ['USER ann\\n', 'PASS hunter2\\n']) {
    console.log(await readTo(input, 10));
    await output.write(bytes(line));
  }
  console.log(await readTo(input));
}`;
const source = (body) =>
  midletSource(`Display.getDisplay(this).setCurrent(new Form('Net')); ${body}`, CLIENT);
const LOGIN = source(`await ask('http://api.example/login', 'user=ann', { 'X-Build': '7' });
  await ask('http://api.example/top'); await ask('http://api.example/top');`);

async function played(code, options) {
  const phone = await launchSource(code, options);
  await phone.wait('10s');
  return phone;
}

test('every connection is in the report and in a failure message, answered or not', async () => {
  const phone = await played(
    source(`await ask('http://a.example/x?y=1'); await ask('http://b.example/'); await ask('comm:0');`),
    {
      replies: [{ url: 'http://b.example/', status: 404, body: 'none' }],
    },
  );
  expect(phone.report.requests).toMatchObject([
    { time: expect.any(Number), url: 'http://a.example/x?y=1', method: 'GET', error: expect.any(String) },
    { url: 'http://b.example/', status: 404, answeredBy: 'reply', receivedBytes: 4 },
    { url: 'comm:0', error: 'This handset has no comm protocol' },
  ]);
  await expect(phone.see('Never', { within: '1ms' })).rejects.toThrow(
    /GET http:\/\/a\.example\/x\?y=1: the network is off, and no reply matches\n.*The last that it printed:\n {2}No network coverage/s,
  );
});

test('replies are chosen by what was sent, used so many times, and read from files', () => {
  const folder = scratch({
    'main.ts': LOGIN,
    'mocks/top.txt': 'from a file',
    'a.flow.yaml': `midlet: main.ts
steps:
  - reply: { url: '*/top', body: { file: mocks/top.txt } }
  - reply: { url: '*/top', error: Busy, times: 1 }
  - reply: { url: '*/login', whenSent: user=ann, body: Welcome }
  - reply: { url: '*/login', whenSent: user=bob, status: 403 }
  - seeRequest: { url: '*/login', method: POST, headers: { x-build: 7 }, body: ann, matches: ^user= }
  - seeRequest: { url: '*/top', count: 2 }
  - seeRequest: { url: '*/buy', count: 0 }
  - seeRequest: { url: '*/login', body: bob, within: 1s }`,
  });
  const { stdout } = folder.softkey('test', '--html', 'report');
  expect(stdout).toMatch(/a\.flow\.yaml:10 .*\n.* The one at \d+ms sent "user=ann"/);
  expect(stdout).toMatch(/200 Welcome\n *Busy\n *200 from a file/);
  expect(folder.read('report/index.html')).toContain(
    '<td>POST</td><td class="url">http://api.example/login</td>',
  );
});

describe("a test's function", () => {
  test('answers each request, and the test reads what was sent', async () => {
    let calls = 0;
    const answer = async ({ method, headers, body }) =>
      method === 'POST'
        ? { status: 201, body: `${headers['x-build']} ${body}` }
        : Uint8Array.of(48 + ++calls);
    const phone = await played(LOGIN, { replies: [{ url: 'http://api.example/*', answer }] });
    expect(phone.output).toBe('201 7 user=ann\n200 1\n200 2\n');
    expect(phone.requests[0]).toMatchObject({ body: 'user=ann', headers: { 'x-build': '7' }, status: 201 });
  });

  test('fails the step with what it throws, or with what is wrong in its answer', async () => {
    const late = source(`await Thread.sleep(1000); await ask('http://a/'); await ask('http://b/');`);
    const phone = await launchSource(late);
    await phone.reply('http://a/', ({ method }) => expect(method).toBe('POST'));
    await phone.reply('http://b/', () => ({ stauts: 500 }));
    await expect(phone.wait('5s')).rejects.toHaveProperty('matcherResult.actual', 'GET');
    await expect(phone.wait('5s')).rejects.toThrow('unknown key "stauts". Did you mean "status"?');
  });

  test('serves a socket', async () => {
    const answer = ({ body }) =>
      body.startsWith('PASS') ? { body: 'in', close: true } : `got ${body.length}\n`;
    const phone = await played(source(`await chat('socket://chat:7');`), {
      replies: [{ url: 'socket://*', answer }],
    });
    expect(phone.output).toBe('got 0\ngot 9\nin\n');
  });
});

test('a conversation plays both sides of a socket, and says what it still waits for', async () => {
  const talk = (password) => {
    const conversation = [
      { send: 'hi\n' },
      { expect: 'ann\n' },
      { send: 'and?\n' },
      { expect: password },
      { wait: '2s' },
      { send: 'in' },
      'close',
    ];
    return played(source(`await chat('socket://chat:7');`), {
      replies: [{ url: 'socket://chat:7', conversation }],
    });
  };
  const phone = await talk('hunter2');
  expect(phone.output).toBe('hi\nand?\nin\n');
  expect(phone.recording[0].reply.conversation[4]).toEqual({ wait: '2s' });
  await expect((await talk('secret')).see('In', { within: '1ms' })).rejects.toThrow(
    'its conversation waits for "secret"',
  );
});

describe('HAR', () => {
  async function listening(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `127.0.0.1:${server.address().port}`;
  }

  test('a run is recorded without its credentials, and replays with the servers gone', async () => {
    let hits = 0;
    const web = http.createServer(({ url }, response) => {
      response.setHeader('Set-Cookie', 'id=cookie-value; Path=/');
      response.end(url.startsWith('/login') ? '{"token":"t0ps3cret"}' : `hit ${++hits}`);
    });
    const chat = net.createServer((socket) => {
      socket.write('hi\n');
      socket.on('data', (data) => (`${data}`.startsWith('PASS') ? socket.end('in') : socket.write('and?\n')));
    });
    const [webAt, chatAt] = [await listening(web), await listening(chat)];
    const folder = scratch({
      'main.ts':
        source(`const { token } = JSON.parse(await ask('http://${webAt}/login?pw=abc', 'hunter2', { Authorization: 'Basic YW5uOng=' }));
        for (const _ of [1, 2]) await ask('http://${webAt}/top/' + token);
        await chat('socket://${chatAt}'); this.notifyDestroyed();`),
    });
    const words = ['run', 'main.ts', '--headless', '--for', '5m'];
    const live = await promisify(execFile)(process.execPath, [BIN, ...words, '--network', '--har', 'a.har'], {
      cwd: folder.path(),
    }).finally(() => [web, chat].forEach((server) => server.close()));
    expect(live.stdout).toBe('200 {"token":"t0ps3cret"}\n200 hit 1\n200 hit 2\nhi\nand?\nin\n');
    expect(folder.read('a.har')).not.toMatch(/t0ps3cret|hunter2|YW5uOng|cookie-value|=abc/);
    expect(folder.softkey(...words, '--replay', 'a.har').stdout).toBe(
      live.stdout.replace('t0ps3cret', 'xxxxxxxxx'),
    );
  });

  const recordOf = (url, body, headers = []) => ({
    time: 0,
    url,
    method: 'GET',
    answeredAt: 5,
    response: { status: 200, message: 'OK', headers },
    bytes: { sent: 0, received: body.length },
    transfers: [{ time: 5, direction: 'received', data: body }],
  });
  const entryOf = (record, keepCredentials) =>
    JSON.parse(harText([record], { epoch: 0, version: '1', keepCredentials })).log.entries[0];

  test.each([
    [
      '<login sid="abc" author="Ann"><Password>pw</Password></login>',
      '<login sid="xxx" author="Ann"><Password>xx</Password></login>',
    ],
    ['{"pin": 4321, "sessionId": "a\\"b", "score": 9}', '{"pin": 1111, "sessionId": "xxxx", "score": 9}'],
    ['OK\nAuth=abc\nToken: a b\nmonkey=see', 'OK\nAuth=xxx\nToken: xxx\nmonkey=see'],
    ['next=/a?token=abc&user[password]=d', 'next=/a?token=xxx&user[password]=x'],
    ['{"data":"{\\"token\\":\\"abc\\"}"}', '{"data":"{\\"token\\":\\"xxx\\"}"}'],
    ['<token><![CDATA[a<b]]></token>', '<token><![CDATA[xxx]]></token>'],
    ['<input name="csrf_token" value="abc">', '<input name="csrf_token" value="xxx">'],
    ['<a pw = "it\'s"/>', '<a pw = "xxxx"/>'],
    ['Hello, swordfish', 'Hello, xxxxxxxxx'],
  ])('%j is masked', (body, masked) => {
    const { request, response } = entryOf(recordOf('http://ann:swordfish@a/?apiKey=k&page=2', body));
    expect([request.url, response.content.text]).toEqual(['http://*@a/?apiKey=*&page=2', masked]);
  });

  test('no part of a header, a status line or the password of a URL is left', () => {
    const record = recordOf('http://ann@mail:p@ssword@a/', 'second-cookie');
    record.requestHeaders = [
      ['X-Password', 'correct horse'],
      ['Cookie', 'a=1; b=second-cookie'],
    ];
    record.response.message = 'Welcome, p@ssword';
    expect(JSON.stringify(entryOf(record))).not.toMatch(/correct|horse|second-cookie|p@|@ssword/);
  });

  const twice = (body) => inflateSync(gunzipSync(body));
  test.each([
    ['deflate', deflateSync('token=abc'), inflateSync],
    ['deflate', deflateRawSync('token=abc'), inflateRawSync],
    ['X-GZIP', gzipSync('token=abc'), gunzipSync],
    ['gzip', gzipSync('token=abc').subarray(0, -4), gunzipSync],
    ['br', brotliCompressSync('token=abc'), brotliDecompressSync],
    ['deflate, gzip', gzipSync(deflateSync('token=abc')), twice],
    ['UTF-8', Buffer.from('token=abc'), String],
  ])('%#: a body in %s is masked, whole or not, and encoded again for a replay', (encoding, sent, decode) => {
    const record = recordOf('http://a/', sent.toString('latin1'), [['Content-Encoding', encoding]]);
    const { path } = scratch({ 'a.har': harText([record], { epoch: 0, version: '1' }) });
    expect(`${decode(Buffer.from(repliesInHar(path('a.har'))[0].body.base64, 'base64'))}`).toBe('token=xxx');
  });

  test('a body in an unknown encoding is left out, and a file with a gap is not replayed', () => {
    const record = recordOf('http://a/', '\x28\xb5\x2f\xfdsecret', [['Content-Encoding', 'zstd']]);
    expect([entryOf(record), entryOf(record, true)].map(({ response }) => response.content.size)).toEqual([
      0, 10,
    ]);
    const { path } = scratch({
      'a.har': harText([record], { epoch: 0, version: '1' }),
      'b.har': harText([], { epoch: 0, version: '1', forgotten: 2 }),
    });
    expect(() => repliesInHar(path('a.har'))).toThrow('Record it with --keep-credentials');
    expect(() => repliesInHar(path('b.har'))).toThrow('the first 2 are missing');
  });

  test('a zipped body is masked too, and --keep-credentials keeps all', () => {
    const record = recordOf('http://a/?token=1', gzipSync('token=abc').toString('latin1'), [
      ['Content-Encoding', 'gzip'],
    ]);
    expect(entryOf(record).response.content.text).toBe('token=xxx');
    expect(entryOf(record, true)).toMatchObject({
      request: { url: record.url },
      response: { content: { text: 'token=abc' } },
    });
  });
});

test.each([
  [10_001, '', 'the log keeps only the last 10000'],
  [1, 'x'.repeat(2 ** 25), 'more data than the log keeps'],
])('%#: a request that the log has forgotten does not count as never sent', async (opened, more, message) => {
  const log = new ConnectionLog();
  log.transfer(log.open(0, 'socket://a:1'), { time: 0, direction: 'sent', data: `secret${more}` }, false);
  for (let count = 1; count < opened; count++) log.open(count, 'socket://b:1');
  const failIf = (problem) => {
    throw new Error(problem);
  };
  const actor = { handset: { connections: log.records }, poll: async () => false, failIf };
  await expect(expectRequest(actor, { body: 'secret', count: 0 })).rejects.toThrow(message);
});

test("no report has a URL's password, and a shared one none of its query's, even in the error that refuses it", () => {
  const record = new ConnectionLog().open(0, 'http://ann:p@ss@a/?user=ann&password=x%26y&page=2');
  const refused = { ...record, error: `${record.url} is not a valid URL` };
  for (const [summarise, url] of [
    [summaryOf, 'http://ann:*@a/?user=ann&password=x%26y&page=2'],
    [maskedSummaryOf, 'http://ann:*@a/?user=ann&password=*&page=2'],
  ])
    expect(summarise(refused)).toMatchObject({ url, error: `${url} is not a valid URL` });
});
