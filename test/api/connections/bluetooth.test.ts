import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  BluetoothConnectionException,
  DataElement,
  DeviceClass,
  DiscoveryAgent,
  DiscoveryListener,
  LocalDevice,
  RemoteDevice,
  UUID,
} from '#api/optional/bluetooth/index';
import { Connector } from '#api/javax/microedition/io/index';
import { delay, pending } from '#kernel';
import { bytes, handset, readAll, thrownBy, twoHandsets } from './phones';

const SERVICE = '102030405060708090A1B1C1D1E100';
const agent = () => LocalDevice.getLocalDevice().getDiscoveryAgent();

function recorder(phone) {
  const heard = [];
  const note =
    (name) =>
    (...values) =>
      void heard.push({ name, values, time: phone.phone.now });
  const names = ['deviceDiscovered', 'inquiryCompleted', 'servicesDiscovered', 'serviceSearchCompleted'];
  return { heard, listener: Object.fromEntries(names.map((name) => [name, note(name)])) };
}

function serve(phone, url) {
  const notifier = phone.run(() => Connector.open(url));
  const accepted = phone.spawn(() => pending(notifier.acceptAndOpen()));
  phone.advance(1);
  return { notifier, accepted };
}

function connected(scheme = 'btspp', serverOptions = '', clientOptions = '') {
  const [ann, bob] = twoHandsets();
  const { accepted } = serve(bob, `${scheme}://localhost:${SERVICE}${serverOptions}`);
  const port = scheme === 'btspp' ? '1' : '1001';
  const client = ann.run(() =>
    Connector.open(`${scheme}://${bob.radio.bluetoothAddress}:${port}${clientOptions}`),
  );
  ann.advance(1);
  return { ann, bob, client, server: accepted.value };
}

function search(ann, uuid, attributes = null) {
  const { heard, listener } = recorder(ann);
  ann.run(() => agent().searchServices(attributes, [uuid], new RemoteDevice('020000000002'), listener));
  ann.advance(6000);
  return { records: heard.length > 1 ? heard[0].values[1] : [], code: heard.at(-1).values[1] };
}

describe('inquiry', () => {
  test('a lone phone finds nobody, in 10.24 s', () => {
    const ann = handset();
    const { heard, listener } = recorder(ann);
    ann.run(() => agent().startInquiry(DiscoveryAgent.GIAC, listener));
    ann.advance(20_000);
    expect(heard).toEqual([{ name: 'inquiryCompleted', values: [0], time: expect.closeTo(10_240, 0) }]);
    expect(ann.run(() => agent().retrieveDevices(DiscoveryAgent.CACHED))).toBeNull();
  });

  test('finds once each phone that is in range, discoverable and has Bluetooth', () => {
    const [ann, bob] = twoHandsets();
    handset({ kernel: ann.kernel }).happen({ kind: 'range', inRange: false });
    handset({ kernel: ann.kernel }).run(() => LocalDevice.getLocalDevice().setDiscoverable(0));
    handset({ kernel: ann.kernel, profile: { apis: [] } });
    const { heard, listener } = recorder(ann);
    ann.run(() => agent().startInquiry(DiscoveryAgent.GIAC, listener));
    expect(thrownBy(ann, () => agent().startInquiry(DiscoveryAgent.GIAC, listener))).toBe(
      'BluetoothStateException',
    );
    ann.advance(11_000);
    expect(heard.map(({ name }) => name)).toEqual(['deviceDiscovered', 'inquiryCompleted']);
    const [device, kind] = heard[0].values;
    expect(device.getBluetoothAddress()).toBe(
      bob.run(() => LocalDevice.getLocalDevice().getBluetoothAddress()),
    );
    expect([kind.getMajorDeviceClass(), kind.getMinorDeviceClass()]).toEqual([0x200, 0x04]);
    expect(ann.run(() => device.getFriendlyName(false))).toBe('Test handset (2)');
    expect(ann.run(() => agent().retrieveDevices(DiscoveryAgent.CACHED))[0]).toBe(device);
  });

  test('only its own listener cancels it, and nothing is found afterwards', () => {
    const [ann] = twoHandsets();
    const { heard, listener } = recorder(ann);
    ann.run(() => agent().startInquiry(DiscoveryAgent.GIAC, listener));
    expect(ann.run(() => [agent().cancelInquiry({}), agent().cancelInquiry(listener)])).toEqual([
      false,
      true,
    ]);
    ann.advance(11_000);
    expect(heard.map(({ values }) => values)).toEqual([[DiscoveryListener.INQUIRY_TERMINATED]]);
  });

  test('limited mode ends after a minute', () => {
    const ann = handset();
    const local = ann.run(() => LocalDevice.getLocalDevice());
    ann.run(() => local.setDiscoverable(0) && local.setDiscoverable(DiscoveryAgent.LIAC));
    expect(ann.run(() => local.getDiscoverable())).toBe(DiscoveryAgent.LIAC);
    ann.advance(60_000);
    expect(ann.run(() => local.getDiscoverable())).toBe(0);
  });
});

describe('service records', () => {
  test('a record shows from the first accept until the notifier closes', () => {
    const [ann, bob] = twoHandsets();
    const uuid = new UUID(SERVICE, false);
    const notifier = bob.run(() => Connector.open(`btspp://localhost:${SERVICE};name=Chat`));
    expect(search(ann, uuid).code).toBe(DiscoveryListener.SERVICE_SEARCH_NO_RECORDS);
    const accepting = bob.spawn(() => pending(notifier.acceptAndOpen()));
    const { records, code } = search(ann, uuid);
    expect(code).toBe(DiscoveryListener.SERVICE_SEARCH_COMPLETED);
    expect(records[0].getConnectionURL(1, true)).toBe(
      'btspp://020000000002:1;authenticate=true;encrypt=false;master=true',
    );
    expect(records[0].getAttributeValue(0x100)).toBeNull();
    expect(ann.run(() => records[0].populateRecord([0x100]))).toBe(true);
    expect(records[0].getAttributeValue(0x100).getValue()).toBe('Chat');
    expect(search(ann, new UUID(0x0003)).records).toHaveLength(1);
    expect(search(ann, new UUID(0x1105)).records).toHaveLength(0);

    bob.run(() => notifier.close());
    expect(search(ann, uuid).code).toBe(DiscoveryListener.SERVICE_SEARCH_NO_RECORDS);
    expect(accepting.error.name).toBe('java.io.InterruptedIOException');
    bob.happen({ kind: 'range', inRange: false });
    expect(search(ann, uuid).code).toBe(DiscoveryListener.SERVICE_SEARCH_DEVICE_NOT_REACHABLE);
  });

  test('a change shows only after updateRecord, which checks the mandatory attributes', () => {
    const [ann, bob] = twoHandsets();
    const { notifier } = serve(bob, `btl2cap://localhost:${SERVICE}`);
    const local = bob.run(() => LocalDevice.getLocalDevice());
    const record = bob.run(() => local.getRecord(notifier));
    const seen = () => search(ann, new UUID(0x0100), [0x200]).records[0].getAttributeValue(0x200)?.getLong();
    record.setAttributeValue(0x200, new DataElement(DataElement.U_INT_1, 7));
    expect(seen()).toBeUndefined();
    bob.run(() => local.updateRecord(record));
    expect(seen()).toBe(7);

    const loop = new DataElement(DataElement.DATSEQ);
    loop.addElement(loop);
    record.setAttributeValue(0x201, loop);
    expect(thrownBy(bob, () => local.updateRecord(record))).toBe('ServiceRegistrationException');
    record.setAttributeValue(4, null);
    expect(thrownBy(bob, () => local.updateRecord(record))).toBe('IllegalArgumentException');
  });

  test('selectService gives a URL that opens, or null', () => {
    const [ann, bob] = twoHandsets();
    const { accepted } = serve(bob, `btspp://localhost:${SERVICE}`);
    expect(ann.run(() => agent().selectService(new UUID(0x1105), 0, false))).toBeNull();
    const url = ann.run(() => agent().selectService(new UUID(SERVICE, false), 2, false));
    const connection = ann.run(() => Connector.open(url));
    ann.advance(1);
    expect(bob.run(() => RemoteDevice.getRemoteDevice(accepted.value).getBluetoothAddress())).toBe(
      '020000000001',
    );
    expect(ann.run(() => RemoteDevice.getRemoteDevice(connection).isEncrypted())).toBe(true);
  });
});

describe('RFCOMM', () => {
  test('bytes arrive whole and in order, however they are cut', () => {
    const pieces = fc.array(fc.int8Array({ maxLength: 6000, size: 'max' }), { maxLength: 8 });
    const property = fc.property(pieces, (chunks) => {
      const { ann, bob, client, server } = connected();
      ann.spawn(function* () {
        const output = client.openOutputStream();
        for (const chunk of chunks) yield* pending(output.write(chunk));
        output.close();
        client.close();
      });
      const received = bob.run(() => readAll(server.openInputStream()));
      expect(received).toBe(Buffer.concat(chunks.map((chunk) => Buffer.from(chunk))).toString('latin1'));
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  test('a byte takes 25 ms, and 200 KB take five seconds', () => {
    const { ann, bob, client, server } = connected();
    const [output, input] = [
      ann.run(() => client.openOutputStream()),
      bob.run(() => server.openDataInputStream()),
    ];
    const timeOf = (size) => {
      const start = ann.kernel.now;
      ann.spawn(() => pending(output.write(new Int8Array(size))));
      bob.run(() => input.readFully(new Int8Array(size)));
      return ann.kernel.now - start;
    };
    expect(timeOf(1)).toBe(26);
    expect(timeOf(200_000)).toBeCloseTo(5025, -2);
  });

  test('a writer waits for a reader that has fallen behind', () => {
    const { ann, bob, client, server } = connected();
    const writing = ann.spawn(() => pending(client.openOutputStream().write(new Int8Array(100_000))));
    ann.advance(60_000);
    const input = bob.run(() => server.openDataInputStream());
    expect([writing.endedAt, bob.run(() => input.available())]).toEqual([undefined, 16_384]);
    bob.run(() => input.readFully(new Int8Array(100_000)));
    expect(writing).toHaveProperty('value');
  });

  test.each([
    [{ kind: 'cutLink' }, 0],
    [{ kind: 'range', inRange: false }, 5000],
  ])('%j loses what is in transit, and both ends fail after %d ms', (event, after) => {
    const { ann, bob, client, server } = connected();
    const readers = [
      ann.spawn(() => readAll(client.openInputStream())),
      bob.spawn(() => pending(server.openInputStream().read())),
    ];
    const output = ann.run(() => client.openOutputStream());
    ann.run(() => output.write(1));
    const cutAt = ann.kernel.now;
    bob.happen(event);
    ann.advance(6000);
    for (const { error, endedAt } of readers) {
      expect(error.toString()).toBe('java.io.IOException: The Bluetooth link was lost');
      expect(endedAt - cutAt).toBeCloseTo(after, 0);
    }
    expect(thrownBy(ann, () => output.write(1))).toBe('IOException');
  });

  test('a midlet that ends closes its links after what it sent', () => {
    const { ann, bob, client, server } = connected();
    ann.run(() => client.openOutputStream().write(bytes('bye')));
    ann.phone.stop('destroyed');
    expect(bob.run(() => readAll(server.openInputStream()))).toBe('bye');
  });

  test('streams outlive the connection, open once, and closing one ends its read', () => {
    const { ann, bob, client, server } = connected();
    const input = ann.run(() => client.openInputStream());
    expect(thrownBy(ann, () => client.openDataInputStream())).toBe('IOException');
    ann.run(() => client.close());
    bob.run(() => server.openOutputStream().write(7));
    expect(ann.run(() => input.read())).toBe(7);
    const reading = ann.spawn(() => readAll(input));
    ann.run(function* () {
      yield* pending(delay(10));
      input.close();
    });
    ann.advance(1);
    expect(reading.error.name).toBe('java.io.InterruptedIOException');
  });

  test('an absent device times out, and an absent service is refused', () => {
    const [ann] = twoHandsets();
    const statusOf = (url) => {
      const opening = ann.spawn(() => pending(Connector.open(url)));
      ann.advance(6000);
      return opening.error.getStatus();
    };
    expect(statusOf('btspp://020000000009:1')).toBe(BluetoothConnectionException.TIMEOUT);
    expect(statusOf('btspp://020000000002:1')).toBe(BluetoothConnectionException.UNKNOWN_PSM);
  });

  test.each([
    ['btspp://localhost:xyz', 'IllegalArgumentException'],
    ['btspp://020000000002:31', 'IllegalArgumentException'],
    ['btspp://020000000002:1;name=x', 'IllegalArgumentException'],
    ['btl2cap://020000000002:1002', 'IllegalArgumentException'],
    ['btl2cap://localhost:1;receiveMTU=47', 'IllegalArgumentException'],
    ['btspp://localhost:1;master=yes', 'IllegalArgumentException'],
    ['btspp://localhost:1;authenticate=false;encrypt=true', 'BluetoothConnectionException'],
    ['comm:0', 'ConnectionNotFoundException'],
  ])('%s throws %s', (url, name) => {
    expect(thrownBy(handset(), () => Connector.open(url))).toBe(name);
  });
});

describe('L2CAP', () => {
  test('keeps packets apart, and cuts them to the MTU and to the buffer', () => {
    const { ann, bob, client, server } = connected('btl2cap', ';ReceiveMTU=64');
    expect([client.getTransmitMTU(), client.getReceiveMTU(), server.getTransmitMTU()]).toEqual([
      64, 672, 672,
    ]);
    for (const size of [100, 0, 20]) ann.run(() => client.send(new Int8Array(size)));
    expect(bob.run(() => server.ready())).toBe(false);
    const sizes = [200, 200, 5].map((room) => bob.run(() => server.receive(new Int8Array(room))));
    expect(sizes).toEqual([64, 0, 5]);
    ann.run(() => client.close());
    expect(thrownBy(bob, () => server.receive(new Int8Array(1)))).toBe('IOException');
  });

  test('refuses a TransmitMTU that the other side cannot receive', () => {
    expect(() => connected('btl2cap', ';receiveMTU=64', ';transmitMTU=65')).toThrow('exceeds');
  });
});

describe('values', () => {
  test('a short UUID is promoted with the base UUID, and printed without leading zeros', () => {
    expect(new UUID(0x1101).toString()).toBe('110100001000800000805F9B34FB');
    expect(new UUID('1101', true).equals(new UUID('0000110100001000800000805f9b34fb', false))).toBe(true);
    const ann = handset();
    const bad = [[-1], ['123456789', true], ['', false], ['0x1', false], [null, false]];
    expect(bad.map((given) => thrownBy(ann, () => new UUID(...given)))).toEqual([
      ...Array(3).fill('IllegalArgumentException'),
      'NumberFormatException',
      'NullPointerException',
    ]);
  });

  test.each([
    ['U_INT_1', 0n, 255n],
    ['U_INT_2', 0n, 65535n],
    ['U_INT_4', 0n, 2n ** 32n - 1n],
    ['INT_1', -128n, 127n],
    ['INT_2', -32768n, 32767n],
    ['INT_4', -(2n ** 31n), 2n ** 31n - 1n],
    ['INT_8', -(2n ** 63n), 2n ** 63n - 1n],
  ])('%s holds %d to %d', (name, least, most) => {
    const type = DataElement[name];
    for (const value of [least, most]) expect(new DataElement(type, value).getLong()).toBe(Number(value));
    for (const value of [least - 1n, most + 1n])
      expect(() => new DataElement(type, value)).toThrow('data type');
  });

  test('an element refuses what its type lacks', () => {
    const ann = handset();
    expect(thrownBy(ann, () => new DataElement(true).getValue())).toBe('ClassCastException');
    expect(thrownBy(ann, () => new DataElement(DataElement.U_INT_8, new Int8Array(7)))).toBe(
      'IllegalArgumentException',
    );
    expect(thrownBy(ann, () => new DataElement(DataElement.STRING, null))).toBe('IllegalArgumentException');
    expect(new DeviceClass(0x22010c).getServiceClasses()).toBe(0x220000);
  });
});
