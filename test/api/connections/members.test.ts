import { expect, test } from '@jest/globals';
import { APIS } from '#api/catalog';
import { LocalDevice } from '#api/optional/bluetooth/index';
import { Connector } from '#api/javax/microedition/io/index';
import { pending } from '#kernel';
import { handset } from './phones';

const LINES = APIS.flatMap(({ signatures }) => signatures.split('\n')).map((line) => line.split(' '));

function listedMethods(type) {
  const own = LINES.filter(([kind, owner]) => kind === 'method' && owner === type).map((fields) => fields[2]);
  const parents = LINES.find(([kind, name]) => kind === 'class' && name === type)
    .at(-1)
    .split(',');
  return [...own, ...parents.filter((name) => name !== '-').flatMap(listedMethods)];
}

function membersOf(object) {
  if (object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
}

test('each object that a midlet knows by an interface has the listed methods, and nothing else', async () => {
  const ask = async ({ kind }) =>
    kind === 'poll' ? [{ type: 'opened', local: {} }, { type: 'ended' }] : null;
  const ann = handset({ host: { ask } });
  const bob = handset({ kernel: ann.kernel });
  ann.happen({ kind: 'reply', url: '*' });
  const notifiers = bob.run(() =>
    ['btspp', 'btl2cap'].map((scheme) => Connector.open(`${scheme}://localhost:1`)),
  );
  const objects = await ann.settle(
    ann.spawn(function* () {
      const opened = [];
      const urls = [
        'ssl://a:1',
        'datagram://a:1',
        'sms://1',
        'http://a',
        'https://a',
        'socket://a:1',
        'socket://',
        'file:///E:/',
      ];
      for (const url of [...urls, 'btspp://020000000002:1', 'btl2cap://020000000002:1001']) {
        opened.push(yield* pending(Connector.open(url)));
      }
      const [ssl, udp, sms] = opened;
      const record = LocalDevice.getLocalDevice().getRecord(notifiers[0]);
      const security = ssl.getSecurityInfo();
      return [
        ...opened,
        record,
        security,
        security.getServerCertificate(),
        udp.newDatagram(1),
        sms.newMessage('text'),
        sms.newMessage('binary'),
      ];
    }),
  );
  for (const object of [...notifiers, ...objects]) {
    const [type] = object.constructor.interfaces;
    expect([type, new Set(membersOf(object))]).toEqual([
      type,
      new Set(['constructor', ...listedMethods(type)]),
    ]);
  }
  expect(new Set([...notifiers, ...objects].map((object) => object.constructor)).size).toBe(18);
});
