import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FileSystemRegistry } from '#api/optional/file/index';
import { Connector } from '#api/javax/microedition/io/index';
import { matchesWildcards } from '#api/javax/microedition/io/wildcards';
import { MemoryStorage, StorageFullError } from '#kernel';
import { bytes, handset, readAll, thrownBy } from './phones';

const open = (path, mode) => Connector.open(`file:///E:/${path}`, mode);
const contentsOf = (phone, path) => phone.run(() => readAll(open(path).openInputStream()));
const relaunched = (phone) => handset({ host: { storage: phone.phone.host.storage } });

function listed(enumeration) {
  const names = [];
  while (enumeration.hasMoreElements()) names.push(enumeration.nextElement());
  return names;
}

function save(path, text, offset) {
  const file = open(path);
  if (!file.exists()) file.create();
  const output = file.openOutputStream(offset);
  output.write(bytes(text));
  output.close();
  return file;
}

test('files and directories survive a launch, and names ignore case', () => {
  const first = handset();
  first.run(() => {
    open('Saved%20Games/').mkdir();
    save('saved games/Slot1.sav', 'one');
    save('saved games/notes.txt', 'hidden').setHidden(true);
  });
  const second = relaunched(first);
  expect(contentsOf(second, 'SAVED GAMES/slot1.SAV')).toBe('one');
  second.run(() => {
    const folder = open('Saved Games');
    expect(listed(FileSystemRegistry.listRoots())).toEqual(['E:/']);
    expect(listed(open('').list())).toEqual(['Saved Games/']);
    expect([listed(folder.list()), listed(folder.list('*.TXT', true))]).toEqual([
      ['Slot1.sav'],
      ['notes.txt'],
    ]);
    expect([folder.getPath(), folder.getName(), folder.getURL()]).toEqual([
      '/E:/',
      'Saved Games/',
      'file:///E:/Saved%20Games/',
    ]);
    expect([open('').directorySize(false), open('').directorySize(true), folder.usedSize()]).toEqual([
      0, 9, 9,
    ]);
    folder.rename('Old');
    folder.setFileConnection('Slot1.sav');
    expect([folder.getURL(), folder.fileSize()]).toEqual(['file:///E:/Old/Slot1.sav', 3]);
  });
});

test('any series of writes and truncations gives what it would in memory', () => {
  const place = fc.nat(100_000);
  const change = fc.record({ at: place, length: place, truncate: fc.boolean() });
  const property = fc.property(fc.array(change, { maxLength: 6 }), (changes) => {
    const phone = handset();
    let model = '';
    phone.run(() => open('a').create());
    changes.forEach(({ at, length, truncate }, index) => {
      const text = truncate ? '' : `${index}abcdef`.repeat(length / 7);
      phone.run(() => (truncate ? open('a').truncate(at) : save('a', text, at)));
      model = model.slice(0, at) + text + (truncate ? '' : model.slice(at + text.length));
    });
    expect(contentsOf(relaunched(phone), 'a') === model).toBe(true);
    phone.run(() => open('a').delete());
    expect(phone.phone.host.storage.list(['card'])).toEqual([['card', 'index']]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('what a midlet leaves unflushed is stored when it ends', () => {
  const phone = handset();
  phone.run(() => save('a', '').openOutputStream().write(bytes('kept')));
  phone.phone.stop('destroyed');
  expect(contentsOf(relaunched(phone), 'a')).toBe('kept');
});

test.each([
  'file:///E:/../x',
  'file:///E:/%2e%2e/x',
  'file:///E:/a%2Fb',
  'file:///E:/a\\b',
  'file:///',
  'file:E:/a',
  'file:///E:/a%00',
])('%s is refused', (url) =>
  expect(thrownBy(handset(), () => Connector.open(url))).toBe('IllegalArgumentException'),
);

test('no other root exists', () => {
  const phone = handset();
  expect(phone.run(() => Connector.open('file:///etc/hosts').exists())).toBe(false);
  expect(thrownBy(phone, () => Connector.open('file:///tmp/x').create())).toBe('IOException');
});

test.each([
  ['creating twice', () => open('d/f').create(), 'IOException'],
  ['creating with a slash', () => open('g/').create(), 'IOException'],
  ['deleting a full directory', () => open('d').delete(), 'IOException'],
  ['deleting the root', () => open('').delete(), 'IOException'],
  ['renaming to a path', () => open('d').rename('x/y'), 'IllegalArgumentException'],
  ['renaming to a bad name', () => open('d').rename('a?'), 'IOException'],
  ['listing a file', () => open('d/f').list(), 'IOException'],
  ['the size of a directory', () => open('d').fileSize(), 'IOException'],
  ['writing in READ mode', () => open('d/f', Connector.READ).delete(), 'IllegalModeException'],
  ['reading in WRITE mode', () => open('d/f', Connector.WRITE).exists(), 'IllegalModeException'],
  ['a second stream', (file) => [file.openInputStream(), file.openInputStream()], 'IOException'],
  ['a closed connection', (file) => [file.close(), file.exists()], 'ConnectionClosedException'],
  ['a read-only file', (file) => [file.setWritable(false), file.openOutputStream()], 'IOException'],
])('%s throws', (_, act, name) => {
  const phone = handset();
  const file = phone.run(() => (open('d').mkdir(), save('d/f', 'x')));
  expect(thrownBy(phone, () => act(file))).toBe(name);
});

test('the card holds 64 MB and no more', () => {
  const phone = handset({ profile: { cpu: { bytecodesPerSecond: 1e12 } } });
  const output = phone.run(() => save('a', '').openOutputStream());
  const megabyte = new Int8Array(2 ** 20);
  for (let count = 0; count < 64; count++) phone.run(() => output.write(megabyte));
  expect(() => phone.run(() => output.write(megabyte))).toThrow('The memory card is full');
  expect(phone.run(() => [open('a').fileSize(), open('a').availableSize()])).toEqual([2 ** 26, 0]);
});

test('a full disk is an IOException and changes nothing', () => {
  const phone = handset();
  phone.run(() => save('a', 'old'));
  phone.phone.host.storage.write = () => {
    throw new StorageFullError();
  };
  expect(thrownBy(phone, () => save('a', 'newer'))).toBe('IOException');
  expect(thrownBy(phone, () => open('b').create())).toBe('IOException');
  expect([contentsOf(phone, 'a'), phone.run(() => open('b').exists())]).toEqual(['old', false]);
});

test.each(['{"format":1,', '{"format":2,"lastId":0,"entries":[]}', '{"format":1,"lastId":1,"entries":[{}]}'])(
  'the index %s is reported and kept',
  (index) => {
    const storage = new MemoryStorage();
    storage.write(['card', 'index'], Buffer.from(index));
    expect(() => handset({ host: { storage } }).run(() => save('a', 'x'))).toThrow('damaged');
    expect(Buffer.from(storage.read(['card', 'index'])).toString()).toBe(index);
  },
);

test('wildcards agree with a regular expression', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
  const property = fc.property(word(['a', 'b', '*', '?']), word(['a', 'b']), (pattern, text) => {
    const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
    expect(matchesWildcards(pattern, text)).toBe(expression.test(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
