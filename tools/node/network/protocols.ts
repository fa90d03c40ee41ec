import { createSocket } from 'node:dgram';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { type AddressInfo, type Socket, connect, createServer, isIP } from 'node:net';
import { TLSSocket, connect as connectSecurely } from 'node:tls';
import type { Header, NetworkTarget, Opened } from '#kernel/network';
import { type HostChannel, TIMEOUT_MS } from './channel';
import { tlsFactsOf } from './tls';

/** A midlet's servers can be reached from this machine alone. */
const LOOPBACK = '127.0.0.1';

function openedOn(socket: Socket): Opened {
  return {
    type: 'opened',
    local: { host: socket.localAddress ?? '', port: socket.localPort ?? 0 },
    remote: { host: socket.remoteAddress ?? '', port: socket.remotePort ?? 0 },
    tls: socket instanceof TLSSocket ? tlsFactsOf(socket) : undefined,
  };
}

function fetchInto(
  channel: HostChannel,
  { url, method, headers, body, unfinished }: NetworkTarget & { protocol: 'http' },
): void {
  // The framing is ours to state. A length that the midlet declared is used only while the true one is unknown.
  const declared = Number(headers.find(([name]) => /^content-length$/i.test(name))?.[1] || NaN);
  let room =
    unfinished && Number.isInteger(declared) && declared >= body.length ? declared - body.length : Infinity;
  const own = headers.filter(([name]) => !/^(content-length|transfer-encoding)$/i.test(name));
  if (unfinished)
    own.push(room < Infinity ? ['Content-Length', `${declared}`] : ['Transfer-Encoding', 'chunked']);
  else if (body !== '' || method === 'POST') own.push(['Content-Length', `${body.length}`]);
  const send = url.startsWith('https:') ? httpsRequest : httpRequest;
  const request = send(url, { method, headers: Object.fromEntries(own), agent: false, timeout: TIMEOUT_MS });
  request.on('socket', (socket) => socket.unref());
  // A connected server that waits for the rest of the body is not late.
  request.on('timeout', () => {
    if (request.writableEnded || request.socket?.connecting)
      request.destroy(new Error('The server does not answer'));
  });
  request.on('error', channel.fail);
  request.on('response', (response) => {
    const { statusCode: status = -1, statusMessage: message = '', rawHeaders } = response;
    const pairs = rawHeaders.flatMap((name, at): Header[] =>
      at % 2 === 0 ? [[name, rawHeaders[at + 1]]] : [],
    );
    request.setTimeout(0);
    channel.emit({ ...openedOn(response.socket), response: { status, message, headers: pairs } });
    channel.follow(response);
  });
  const sent = new Promise<void>((resolve) => request.on('finish', resolve).on('close', resolve));
  const wrongLength = (): void =>
    void request.destroy(new Error('The body does not have the declared Content-Length'));
  const finish = (): void => {
    if (room > 0 && room < Infinity) wrongLength();
    else if (!request.writableEnded) request.end();
  };
  channel.transport = {
    send(bytes, _, done) {
      if ((room -= bytes.length) < 0) wrongLength();
      if (request.destroyed) done();
      else request.write(bytes, done);
    },
    shutDown: finish,
    drain(done) {
      if (!request.writableEnded) request.end();
      void sent.then(done);
    },
    destroy: () => request.destroy(),
  };
  if (unfinished) request.flushHeaders();
  request[unfinished ? 'write' : 'end'](Buffer.from(body, 'latin1'));
}

function attach(channel: HostChannel, socket: Socket): void {
  socket.unref();
  channel.follow(socket);
  channel.transport = {
    send: (bytes, _, done) => socket.write(bytes, done),
    shutDown: () => socket.end(),
    destroy: () => socket.destroy(),
  };
}

function call(channel: HostChannel, target: NetworkTarget & { protocol: 'socket' | 'ssl' }): void {
  const host = target.host.replace(/^\[|\]$/g, '');
  const options = { host, port: target.port, allowHalfOpen: true, timeout: TIMEOUT_MS };
  const ready = (): void => {
    socket.setTimeout(0);
    channel.emit(openedOn(socket));
  };
  const socket: Socket =
    target.protocol === 'ssl'
      ? connectSecurely({ ...options, servername: isIP(host) ? undefined : host }, ready)
      : connect(options, ready);
  socket.on('timeout', () => socket.destroy(new Error('The server does not answer')));
  attach(channel, socket);
}

function announce(channel: HostChannel, { address, port }: AddressInfo): void {
  channel.emit({ type: 'opened', local: { host: address, port } });
}

function listen(channel: HostChannel, port: number): void {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    if (channel.isFull) return void socket.destroy();
    const caller = channel.accept();
    caller.emit(openedOn(socket));
    attach(caller, socket);
  });
  server.on('error', channel.fail);
  server.listen(port, LOOPBACK, () => announce(channel, server.address() as AddressInfo)).unref();
  channel.transport = { destroy: () => server.close() };
}

/** A port of the system's choosing takes answers from anywhere. One that the midlet names is a server. */
function bind(channel: HostChannel, port: number): void {
  const socket = createSocket('udp4').unref();
  socket.on('error', channel.fail);
  socket.on('message', (bytes, from) => {
    if (channel.isFull) return;
    channel.emit({
      type: 'data',
      data: bytes.toString('latin1'),
      from: { host: from.address, port: from.port },
    });
  });
  socket.bind(port, port === 0 ? undefined : LOOPBACK, () => announce(channel, socket.address()));
  channel.transport = {
    send: (bytes, to, done) => socket.send(bytes, to!.port, to!.host, done),
    destroy: () => socket.close(),
  };
}

/** Starts to open the target. Whatever happens then, failure too, becomes the channel's events. */
export function dial(channel: HostChannel, target: NetworkTarget): void {
  try {
    if (target.protocol === 'http') fetchInto(channel, target);
    else if ('host' in target) call(channel, target);
    else if (target.protocol === 'listen') listen(channel, target.port);
    else bind(channel, target.port);
  } catch (error) {
    channel.fail(error as Error);
  }
}
