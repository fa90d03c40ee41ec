import { describe, expect, test } from '@jest/globals';
import { Connector, PushRegistry } from '#api/javax/microedition/io/index';
import { permissionStatus } from '#api/javax/microedition/io/permissions';
import { nextLaunch } from '#api/javax/microedition/io/push-entries';
import { InfraredReceiver } from '#api/optional/infrared/index';
import { pending } from '#kernel';
import { handset, thrownBy, twoHandsets } from './phones';

function send(phone, url, payload) {
  phone.run(function* () {
    const connection = Connector.open(url);
    const message = connection.newMessage(typeof payload === 'string' ? 'text' : 'binary');
    if (typeof payload === 'string') message.setPayloadText(payload);
    else message.setPayloadData(payload);
    yield* pending(connection.send(message));
  });
}

describe('SMS', () => {
  test('text and bytes reach the port of another phone, with sender and date', () => {
    const [ann, bob] = twoHandsets();
    const server = bob.run(() => Connector.open('sms://:5000'));
    const notified = [];
    bob.run(() =>
      server.setMessageListener({ notifyIncomingMessage: () => void notified.push(bob.phone.now) }),
    );
    send(ann, 'sms://+447700900002:5001', 'another port');
    send(ann, 'sms://+447700900002:5000', 'héllo');
    send(ann, 'sms://07700900002:5000', Int8Array.of(-1, 2));
    const [text, binary] = [1, 2].map(() => bob.run(() => server.receive()));
    expect([text.getPayloadText(), text.getAddress()]).toEqual(['héllo', 'sms://+447700900001']);
    expect(bob.run(() => text.getTimestamp().getTime()) - bob.kernel.epoch).toBeCloseTo(2000, -1);
    expect(binary.getPayloadData()).toEqual(Int8Array.of(-1, 2));
    bob.advance(1);
    expect(notified).toEqual([expect.closeTo(4000, -2), expect.closeTo(5000, -2)]);
    expect(ann.radio.sent.map(({ port }) => port)).toEqual([5001, 5000, 5000]);
  });

  test('a message waits for its port to open, and a late listener hears of it', () => {
    const ann = handset();
    ann.happen({ kind: 'sms', port: 7, payload: 'early', from: '+15550100' });
    ann.run(() => Connector.open('sms://:7').close());
    const server = ann.run(() => Connector.open('sms://:7'));
    expect(thrownBy(ann, () => Connector.open('sms://:7'))).toBe('IOException');
    const heard = [];
    ann.run(() =>
      server.setMessageListener({
        notifyIncomingMessage: (conn) => void heard.push(conn.receive().getAddress()),
      }),
    );
    const waiting = (ann.advance(1), ann.spawn(() => pending(server.receive())));
    ann.advance(10);
    ann.run(() => server.close());
    ann.advance(1);
    expect([heard, waiting.error.name]).toEqual([['sms://+15550100'], 'java.io.InterruptedIOException']);
  });

  // 140 bytes a segment, less 7 for ports, 7 for concatenation, or 13 for both.
  test.each([
    ['a', '', [160, 304]],
    ['a', ':1', [152, 290]],
    ['€', '', [80, 152]],
    ['я', '', [70, 132]],
    ['я', ':1', [66, 126]],
  ])('a text of %s to "%s" fills one and two segments at %j characters', (letter, port, [one, two]) => {
    const counts = handset().run(() => {
      const connection = Connector.open(`sms://123${port}`);
      const message = connection.newMessage('text');
      return [one, one + 1, two, two + 1].map((length) => {
        message.setPayloadText(letter.repeat(length));
        return connection.numberOfSegments(message);
      });
    });
    expect(counts).toEqual([1, 2, 2, 3]);
  });

  test('bad use gets the exceptions of the Javadoc', () => {
    const ann = handset();
    expect(thrownBy(ann, () => Connector.open('sms://'))).toBe('IllegalArgumentException');
    expect(thrownBy(ann, () => Connector.open('sms://123').receive())).toBe('IOException');
    expect(thrownBy(ann, () => Connector.open('sms://123').send(null))).toBe('NullPointerException');
    expect(thrownBy(ann, () => Connector.open('sms://123').newMessage('Text'))).toBe(
      'IllegalArgumentException',
    );
    expect(() => send(ann, 'sms://:1', 'to nobody')).toThrow('not an SMS address');
    expect(() => send(ann, 'sms://123', 'a'.repeat(2000))).toThrow('at most 10 segments');
  });
});

describe('infrared', () => {
  test('a frame has two start bits and a toggle that flips at each press', () => {
    const ann = handset();
    ann.happen({ kind: 'remote', address: 1, command: 1 });
    const receiver = ann.run(() => InfraredReceiver.open());
    expect(ann.run(() => receiver.ready())).toBe(false);
    const press = () => (
      ann.happen({ kind: 'remote', address: 26, command: 10 }),
      ann.run(() => receiver.receive())
    );
    expect([press(), press()]).toEqual([0b11_0_11010_001010, 0b11_1_11010_001010]);
  });

  test('a handset without a receiver says so', () => {
    const ann = handset({ profile: { apis: [] } });
    expect(ann.run(() => InfraredReceiver.isPresent())).toBe(false);
    expect(thrownBy(ann, () => InfraredReceiver.open())).toBe('ConnectionNotFoundException');
  });
});

describe('push', () => {
  const attributes = { 'MIDlet-1': 'Clock, , demo.Clock', 'MIDlet-Push-1': 'sms://:9, demo.Clock, +1555*' };

  test('an alarm outlives the midlet and its process, and the next one replaces it', () => {
    const first = handset({ attributes });
    const { epoch } = first.kernel;
    expect(first.run(() => PushRegistry.registerAlarm('demo.Clock', epoch + 5000))).toBe(0);
    const second = handset({ attributes, host: { storage: first.phone.host.storage } });
    expect(second.run(() => PushRegistry.registerAlarm('demo.Clock', epoch + 9000))).toBe(epoch + 5000);
    expect(thrownBy(second, () => PushRegistry.registerAlarm('demo.Other', 1))).toBe(
      'ClassNotFoundException',
    );
    second.phone.stop('destroyed');
    expect(nextLaunch(second.phone)).toEqual({ time: 9000, className: 'demo.Clock' });
  });

  test('an alarm that falls due while the midlet runs launches nothing', () => {
    const ann = handset({ attributes });
    ann.run(() => PushRegistry.registerAlarm('demo.Clock', ann.kernel.epoch + 100));
    ann.advance(200);
    ann.run(() => ann.phone.stop('destroyed'));
    expect(nextLaunch(ann.phone)).toBeNull();
  });

  test('a message launches the midlet if its sender passes the filter', () => {
    const ann = handset({ attributes });
    ann.phone.stop('destroyed');
    ann.advance(50);
    ann.happen({ kind: 'sms', port: 9, payload: '', from: '+44' });
    expect(nextLaunch(ann.phone)).toBeNull();
    ann.happen({ kind: 'sms', port: 9, payload: '', from: '+15550100' });
    expect(nextLaunch(ann.phone)).toEqual({ time: 50, className: 'demo.Clock' });
    const again = handset({ attributes, kernel: ann.kernel });
    expect(again.run(() => PushRegistry.listConnections(true))).toEqual(['sms://:9']);
  });

  test('connections are registered, listed and removed', () => {
    const ann = handset({ attributes });
    const register = (url) => thrownBy(ann, () => PushRegistry.registerConnection(url, 'demo.Clock', '*'));
    expect(['sms://:10', 'sms://:10', 'socket://:79', null].map(register)).toEqual([
      'nothing',
      'IOException',
      'ConnectionNotFoundException',
      'IllegalArgumentException',
    ]);
    expect(ann.run(() => PushRegistry.listConnections(false))).toEqual(['sms://:9', 'sms://:10']);
    expect(ann.run(() => [PushRegistry.getMIDlet('sms://:10'), PushRegistry.getFilter('sms://:9')])).toEqual([
      'demo.Clock',
      '+1555*',
    ]);
    expect(
      ann.run(() => ['sms://:10', 'sms://:10', 'sms://:9'].map(PushRegistry.unregisterConnection)),
    ).toEqual([true, false, false]);
  });
});

describe('permissions', () => {
  test.each(['btspp://localhost:1', 'sms://1', 'file:///E:/', 'comm:0', 'gopher://x'])(
    '%s is not found on a bare handset',
    (url) => {
      expect(thrownBy(handset({ profile: { apis: [] } }), () => Connector.open(url))).toBe(
        'ConnectionNotFoundException',
      );
    },
  );

  test('a permission that no API of the handset defines is denied', () => {
    const { phone } = handset({ profile: { apis: ['jsr-82'] } });
    const names = ['http', 'bluetooth.client', 'sms', 'comm'];
    expect(names.map((name) => permissionStatus(phone, `javax.microedition.io.Connector.${name}`))).toEqual([
      1, 1, 0, 0,
    ]);
  });

  test('a trusted suite has only what it requests', () => {
    const ann = handset({
      attributes: { 'MIDlet-Permissions-Opt': 'a, javax.microedition.io.Connector.sms' },
    });
    ann.phone.suite.trusted = true;
    expect(thrownBy(ann, () => Connector.open('sms://1'))).toBe('nothing');
    expect(thrownBy(ann, () => Connector.open('http://example.com/'))).toBe('SecurityException');
  });
});
