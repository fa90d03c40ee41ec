// Every server here is the test's own, on loopback.
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect as connectSecurely } from 'node:tls';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Connector } from '#api/javax/microedition/io/index';
import { delay, pending } from '#kernel';
import { bytes, handset, readAll } from '#test/api/connections/phones';
import { realNetwork } from '#tools/node/network/network';
import { tlsFactsOf } from '#tools/node/network/tls';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

async function listening(server) {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

const online = () => handset({ host: { ask: realNetwork() } });
const perform = (body, phone = online()) => phone.settle(phone.spawn(body));

test('HTTP sends method, headers and body, and follows no redirect', async () => {
  const address = await listening(
    http.createServer(async (request, response) => {
      response.writeHead(302, 'Over there', { Location: '/elsewhere' });
      response.end(`${request.method} ${request.url} ${request.headers['x-score']} ${await text(request)}`);
    }),
  );
  const answer = await perform(function* () {
    const connection = Connector.open(`http://${address}/post?a=1#local`);
    connection.setRequestMethod('POST');
    connection.setRequestProperty('X-Score', '9');
    connection.setRequestProperty('Content-Length', '1');
    connection.openOutputStream().write(bytes('name=Ann'));
    const status = yield* pending(connection.getResponseCode());
    return [
      status,
      connection.getResponseMessage(),
      connection.getHeaderField('location'),
      yield* readAll(connection.openInputStream()),
    ];
  });
  expect(answer).toEqual([302, 'Over there', '/elsewhere', 'POST /post?a=1 9 name=Ann']);
});

test('a large body arrives whole, and phone time runs on while the server is slow', async () => {
  const body = Buffer.alloc(3_000_001, Buffer.from([0, 200, 255, 13, 10]));
  const address = await listening(
    http.createServer((_, response) => setTimeout(() => response.end(body), 300)),
  );
  const phone = online();
  let ticked = false;
  phone.phone.after(40, () => (ticked = true));
  const received = await perform(function* () {
    const connection = Connector.open(`http://${address}/`);
    yield* pending(connection.getResponseCode());
    expect(ticked).toBe(true);
    return yield* readAll(connection.openInputStream());
  }, phone);
  expect(received === body.toString('latin1')).toBe(true);
});

test('a post that the midlet closes at once still arrives', async () => {
  const server = http.createServer();
  const address = await listening(server);
  const posted = once(server, 'request').then(([request]) => text(request));
  await perform(function* () {
    const connection = Connector.open(`http://${address}/`);
    connection.setRequestMethod('POST');
    const output = connection.openOutputStream();
    output.write(bytes('score'));
    output.close();
    connection.close();
  });
  expect(await posted).toBe('score');
});

describe('flush', () => {
  /** A server that notes each piece of a body as it comes, and answers with the whole. */
  async function echo() {
    const heard = [];
    const address = await listening(
      http.createServer((request, response) => {
        const pieces = [];
        heard.push(pieces);
        request.on('data', (piece) => pieces.push(`${piece}`));
        request.on('end', () => response.end(`${request.headers['content-length']} ${pieces.join('')}`));
      }),
    );
    const post = () => {
      const connection = Connector.open(`http://${address}/`);
      connection.setRequestMethod('POST');
      return [connection, connection.openOutputStream()];
    };
    return { heard, post };
  }

  test('it sends what was written, and later writes join the same request', async () => {
    const { heard, post } = await echo();
    const answer = await perform(function* () {
      const [connection, output] = post();
      output.write(bytes('one'));
      output.flush();
      output.write(bytes('two'));
      while (heard.flat().length === 0) yield* pending(delay(50));
      expect(heard).toEqual([['one']]);
      return yield* readAll(connection.openInputStream());
    });
    expect([answer, heard.length]).toEqual(['undefined onetwo', 1]);
  });

  test('a request whose response is asked for at once goes whole, with its length', async () => {
    const { post } = await echo();
    const answer = await perform(function* () {
      const [connection, output] = post();
      output.write(bytes('one'));
      output.flush();
      return yield* readAll(connection.openInputStream());
    });
    expect(answer).toBe('3 one');
  });

  test('what was flushed arrives though the midlet exits at once', async () => {
    const { heard, post } = await echo();
    const phone = online();
    await perform(function* () {
      const [, output] = post();
      output.write(bytes('score'));
      output.flush();
      phone.phone.stop('destroyed');
      yield* pending(undefined);
    }, phone);
    while (heard.flat().length === 0) await new Promise((resolve) => setTimeout(resolve, 10));
    expect(heard).toEqual([['score']]);
  });
});

test('a response that breaks off is an IOException, and a closed port is not found', async () => {
  const server = net.createServer((socket) =>
    socket.resume().end('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf'),
  );
  const address = await listening(server);
  const fetching = () => perform(() => readAll(Connector.openInputStream(`http://${address}/`)));
  await expect(fetching()).rejects.toHaveProperty('name', 'java.io.IOException');
  await once(server.close(), 'close');
  await expect(fetching()).rejects.toHaveProperty(
    'name',
    'javax.microedition.io.ConnectionNotFoundException',
  );
});

test('closing the output of a socket shuts that side alone', async () => {
  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    let heard = '';
    socket.on('data', (data) => (heard += data)).on('end', () => socket.end(heard.toUpperCase()));
  });
  const address = await listening(server);
  const answer = await perform(function* () {
    const socket = yield* pending(Connector.open(`socket://${address}`));
    const output = socket.openOutputStream();
    for (const byte of bytes('echo')) output.write(byte);
    output.close();
    return [`${socket.getAddress()}:${socket.getPort()}`, yield* readAll(socket.openInputStream())];
  });
  expect(answer).toEqual([address, 'ECHO']);
});

test("a midlet's server listens on loopback alone, and its sockets close when it ends", async () => {
  const phone = online();
  const server = await perform(() => pending(Connector.open('socket://')), phone);
  expect(server.getLocalAddress()).toBe('127.0.0.1');
  const answer = text(net.connect(server.getLocalPort(), '127.0.0.1'));
  await perform(function* () {
    const output = (yield* pending(server.acceptAndOpen())).openOutputStream();
    output.write(bytes('welcome'));
    phone.phone.stop('destroyed');
  }, phone);
  expect(await answer).toBe('welcome');
});

test('datagrams go out and come back', async () => {
  const echo = createSocket('udp4').on('message', (data, from) => echo.send(data, from.port, from.address));
  servers.push(echo);
  await once(echo.bind(0, '127.0.0.1'), 'listening');
  const answer = await perform(function* () {
    const connection = yield* pending(Connector.open(`datagram://127.0.0.1:${echo.address().port}`));
    const [sent, received] = [connection.newDatagram(100), connection.newDatagram(100)];
    sent.reset();
    sent.writeUTF('ping');
    sent.writeLong(-2n);
    yield* pending(connection.send(sent));
    yield* pending(connection.receive(received));
    connection.close();
    return [received.getLength(), received.readUTF(), received.readLong()];
  });
  expect(answer).toEqual([14, 'ping', -2n]);
});

test('HTTPS refuses an unknown issuer, and describes a certificate that it trusts', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'softkey-tls-'));
  const [keyFile, certFile] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -sha256 -set_serial 0x0C56FA80';
  const names = ['-subj', '/C=US/O=Any Company, Inc./CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request.split(' '), ...names, '-keyout', keyFile, '-out', certFile], {
    stdio: 'ignore',
  });
  const [key, cert] = [keyFile, certFile].map((file) => readFileSync(file));
  rmSync(folder, { recursive: true });
  const server = https.createServer({ key, cert }, (_, response) => response.end());
  const address = await listening(server);
  for (const opening of [
    () => Connector.open(`https://${address}/`).getResponseCode(),
    () => Connector.open(`ssl://${address}`),
  ]) {
    const refusal = await perform(() => pending(opening())).catch((error) => error);
    expect([refusal.name, refusal.getReason()]).toEqual(['javax.microedition.pki.CertificateException', 8]);
  }

  const socket = connectSecurely({ host: '127.0.0.1', port: server.address().port, ca: cert });
  await once(socket, 'secureConnect');
  expect(tlsFactsOf(socket)).toMatchObject({
    version: '3.4',
    certificate: {
      subject: 'C=US;O=Any Company, Inc.;CN=test',
      serialNumber: '0C:56:FA:80',
      version: '2',
      algorithm: 'ecdsa-with-SHA256',
    },
  });
  socket.destroy();
});
