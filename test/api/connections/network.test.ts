import { describe, expect, test } from '@jest/globals';
import { Connector } from '#api/javax/microedition/io/index';
import { parseHttpDate } from '#api/javax/microedition/io/net/http';
import { CertificateException } from '#api/javax/microedition/pki/index';
import { pending } from '#kernel';
import { handset, readAll, thrownBy } from './phones';

describe('with the network off', () => {
  test.each([
    ['HTTP', () => Connector.open('http://example.com/').getResponseCode()],
    ['an HTTPS stream', () => Connector.openInputStream('https://example.com/').read()],
    ['a socket', () => Connector.open('socket://example.com:7')],
    ['a server socket', () => Connector.open('socket://:7')],
    ['a datagram', () => Connector.open('datagram://example.com:7')],
  ])('%s fails after a second, as with no signal', (_, act) => {
    const phone = handset();
    expect(thrownBy(phone, act)).toBe('ConnectionNotFoundException');
    expect([phone.kernel.now, phone.kernel.pendingRequests]).toEqual([1001, []]);
  });

  test('the methods that declare no IOException give "unknown"', () => {
    const phone = handset();
    const http = phone.run(() => Connector.open('http://example.com/'));
    expect([phone.run(() => http.getLength()), phone.run(() => http.getType())]).toEqual([-1, null]);
  });
});

describe('canned replies', () => {
  test('HTTP gets the newest reply that matches, after its delay', () => {
    const phone = handset();
    phone.happen({ kind: 'reply', url: 'http://example.com/*', status: 404 });
    const headers = { 'Content-Type': 'text/plain', Expires: 'Sun, 06 Nov 1994 08:49:37 GMT' };
    phone.happen({
      kind: 'reply',
      url: 'http://example.com/top?n=*',
      method: 'GET',
      headers,
      body: 'é',
      delay: 2000,
    });
    const http = phone.run(() => Connector.open('http://example.com/top?n=3#end'));
    expect(phone.run(() => readAll(http.openInputStream()))).toBe('\xc3\xa9');
    expect(phone.kernel.now).toBeCloseTo(2000, -1);
    expect(
      phone.run(() => [
        http.getResponseCode(),
        http.getType(),
        http.getLength(),
        http.getExpiration(),
        http.getDate(),
        http.getHeaderFieldKey(1),
        http.getHeaderField(9),
      ]),
    ).toEqual([200, 'text/plain', 2, 784111777000, 0, 'Expires', null]);

    const post = phone.run(() => Connector.open('http://example.com/top?n=3'));
    post.setRequestMethod('POST');
    expect(phone.run(() => post.getResponseCode())).toBe(404);
  });

  test('a socket reads the body, and a datagram gets it as its answer', () => {
    const phone = handset();
    phone.happen({ kind: 'reply', url: 'socket://example.com:13', body: 'noon' });
    phone.happen({ kind: 'reply', url: 'datagram://example.com:37', body: [0, 0, 1, 2] });
    phone.run(function* () {
      expect(yield* readAll(yield* pending(Connector.openInputStream('socket://example.com:13')))).toBe(
        'noon',
      );
      const connection = yield* pending(Connector.open('datagram://example.com:37'));
      const packet = connection.newDatagram(10);
      yield* pending(connection.send(packet));
      yield* pending(connection.receive(packet));
      expect([packet.getLength(), packet.readInt(), packet.getAddress()]).toEqual([
        4,
        258,
        'datagram://example.com:37',
      ]);
      expect(() => packet.readByte()).toThrow();
    });
  });
});

describe('HttpConnection', () => {
  test.each([
    ['http://Example.com', ['Example.com', 80, null, null, null]],
    ['https://example.com:8443/a/../b c?q=1?2#x', ['example.com', 8443, '/a/../b c', 'q=1?2', 'x']],
    ['https://[::1]?', ['[::1]', 443, null, '', null]],
  ])('%s has its parts as written', (url, parts) => {
    const http = handset().run(() => Connector.open(url));
    expect([http.getHost(), http.getPort(), http.getFile(), http.getQuery(), http.getRef()]).toEqual(parts);
  });

  test.each([null, 'example.com', 'http://', 'http://a:99999/', 'socket://a', 'ssl://:1', 'datagram://a:b'])(
    '%s is illegal',
    (url) => {
      expect(thrownBy(handset(), () => Connector.open(url))).toBe('IllegalArgumentException');
    },
  );

  test('the request is fixed by opening the output, and changing it once sent is an error', () => {
    handset().run(() => {
      const http = Connector.open('http://example.com/');
      http.setRequestProperty('Accept', 'a');
      expect(() => http.setRequestProperty('Accept', 'a\r\nHost: b')).toThrow('line break');
      expect(() => http.setRequestMethod('PUT')).toThrow('no request method');
      const output = http.openOutputStream();
      http.setRequestProperty('accept', 'b');
      expect(http.getRequestProperty('ACCEPT')).toBe('a');
      output.close();
      expect(() => http.setRequestMethod('POST')).toThrow('has been sent');
    });
  });

  test.each(['Sun, 06 Nov 1994 08:49:37 GMT', 'Sunday, 06-Nov-94 08:49:37 GMT', 'Sun Nov  6 08:49:37 1994'])(
    'reads the date %s',
    (text) => {
      expect(parseHttpDate(text)).toBe(784111777000);
    },
  );
});

test('a CertificateException describes its reason', () => {
  expect(new CertificateException(null, 3).getMessage()).toBe('Certificate refused: EXPIRED');
  expect(new CertificateException('own', null, 7).getReason()).toBe(CertificateException.SITENAME_MISMATCH);
});
