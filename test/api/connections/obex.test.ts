import { describe, expect, test } from '@jest/globals';
import { Long } from '#api/java/lang/index';
import { Connector } from '#api/javax/microedition/io/index';
import { LocalDevice, RemoteDevice } from '#api/optional/bluetooth/index';
import {
  HeaderSet,
  PasswordAuthentication,
  ResponseCodes,
  ServerRequestHandler,
} from '#api/optional/obex/index';
import { encodePacket } from '#api/optional/obex/packets';
import { pending, sequence } from '#kernel';
import { bytes, readAll, thrownBy, twoHandsets } from './phones';

const { OBEX_HTTP_OK, OBEX_HTTP_NOT_FOUND, OBEX_HTTP_UNAUTHORIZED } = ResponseCodes;
/** It takes several packets. */
const LONG_TEXT = 'abcdefghij'.repeat(1500);

class Shelf extends ServerRequestHandler {
  files = new Map();
  failures = [];

  onPut(op) {
    const { files } = this;
    return sequence(
      (function* () {
        files.set(op.getReceivedHeaders().getHeader(HeaderSet.NAME), yield* readAll(op.openInputStream()));
        return OBEX_HTTP_OK;
      })(),
    );
  }

  onGet(op) {
    const text = this.files.get(op.getReceivedHeaders().getHeader(HeaderSet.NAME));
    if (text === undefined) return OBEX_HTTP_NOT_FOUND;
    const headers = this.createHeaderSet();
    headers.setHeader(HeaderSet.LENGTH, new Long(text.length));
    op.sendHeaders(headers);
    return sequence(
      (function* () {
        yield* pending(op.openOutputStream().write(bytes(text)));
        return OBEX_HTTP_OK;
      })(),
    );
  }

  onDelete(request) {
    return this.files.delete(request.getHeader(HeaderSet.NAME)) ? OBEX_HTTP_OK : OBEX_HTTP_NOT_FOUND;
  }

  onAuthenticationFailure(user) {
    this.failures.push(user);
  }
}

function connected({ url = 'btgoep://localhost:1234', shelf = new Shelf(), authenticator } = {}) {
  const [ann, bob] = twoHandsets();
  const notifier = bob.run(() => Connector.open(url));
  bob.spawn(() => pending(notifier.acceptAndOpen(shelf, authenticator)));
  const address = url.startsWith('btgoep')
    ? bob.run(() => LocalDevice.getLocalDevice().getRecord(notifier).getConnectionURL(0, false))
    : url.replace('localhost', 'discover');
  const client = ann.run(() => Connector.open(address));
  const named = (name) => {
    const headers = client.createHeaderSet();
    headers.setHeader(HeaderSet.NAME, name);
    return headers;
  };
  return { ann, bob, client, shelf, named, address };
}

test.each(['btgoep://localhost:1234', 'irdaobex://localhost.0010;ias=Shelf'])(
  '%s carries PUT, GET and DELETE',
  (url) => {
    const { ann, bob, client, shelf, named } = connected({ url });
    ann.run(function* () {
      expect((yield* pending(client.connect(null))).getResponseCode()).toBe(OBEX_HTTP_OK);
      for (const [name, text] of [
        ['längre', LONG_TEXT],
        ['empty', ''],
      ]) {
        const put = yield* pending(client.put(named(name)));
        const output = put.openOutputStream();
        yield* pending(output.write(bytes(text)));
        yield* pending(output.close());
        expect(yield* pending(put.getResponseCode())).toBe(OBEX_HTTP_OK);
      }
      const get = yield* pending(client.get(named('längre')));
      expect([get.getLength(), yield* readAll(get.openInputStream())]).toEqual([LONG_TEXT.length, LONG_TEXT]);
      expect((yield* pending(client.delete(named('längre')))).getResponseCode()).toBe(OBEX_HTTP_OK);
      expect(yield* pending((yield* pending(client.get(named('längre')))).getResponseCode())).toBe(
        OBEX_HTTP_NOT_FOUND,
      );
      yield* pending(client.disconnect(null));
      client.close();
    });
    bob.advance(100);
    expect([[...shelf.files], bob.phone.errors]).toEqual([[['empty', '']], []]);
  },
);

test('a client must connect first, may run one operation, and can abort it', () => {
  const { ann, bob, client, shelf, named, address } = connected();
  shelf.files.set('a', LONG_TEXT);
  expect(address).toMatch(/^btgoep:\/\/020000000002:1;/);
  expect(ann.run(() => RemoteDevice.getRemoteDevice(client).getBluetoothAddress())).toBe(
    bob.radio.bluetoothAddress,
  );
  expect(thrownBy(ann, () => client.get(null))).toBe('IOException');
  ann.run(() => client.connect(null));
  const get = ann.run(() => client.get(named('a')));
  expect(thrownBy(ann, () => client.delete(named('a')))).toBe('IOException');
  expect(thrownBy(ann, () => named(new Long(1)))).toBe('IllegalArgumentException');
  ann.run(() => get.abort());
  expect(ann.run(() => client.delete(named('a'))).getResponseCode()).toBe(OBEX_HTTP_OK);
});

describe('a server that asks for a password', () => {
  test.each([
    ['secret', OBEX_HTTP_OK, 0],
    ['guess', OBEX_HTTP_UNAUTHORIZED, 1],
  ])('answers %s with %d', (password, code, failures) => {
    const shelf = new Shelf();
    let isChallenged = false;
    shelf.onConnect = (_, reply) => {
      if (isChallenged) return OBEX_HTTP_OK;
      isChallenged = true;
      reply.createAuthenticationChallenge('shelf', true, true);
      return OBEX_HTTP_UNAUTHORIZED;
    };
    const { ann, client } = connected({
      shelf,
      authenticator: { onAuthenticationResponse: () => bytes('secret') },
    });
    client.setAuthenticator({
      onAuthenticationChallenge: (realm) => new PasswordAuthentication(bytes(realm), bytes(password)),
    });
    expect(ann.run(() => client.connect(null)).getResponseCode()).toBe(code);
    expect(shelf.failures).toEqual(Array(failures).fill(bytes('shelf')));
  });
});

test('a packet has the bytes of the first example in the IrOBEX specification', () => {
  const headers = [
    { id: 0xc0, bytes: Uint8Array.of(0, 0, 0, 4) },
    { id: 0xc3, bytes: Uint8Array.of(0, 0, 0xf4, 0x83) },
  ];
  expect(Buffer.from(encodePacket({ code: 0x80, fixed: [0x10, 0, 0x20, 0], headers })).toString('hex')).toBe(
    '80001110002000c000000004c30000f483',
  );
});
