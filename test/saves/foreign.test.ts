// The files are worked examples of each emulator's format. Each holds the records 1 and 3, and has given out id 4.
import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { storeKey } from '#saves/owner';
import { SavedStore } from '#saves/saved-store';
import { bytes, jarOf } from '#test/suite/bundles';
import { scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { DiskStorage } from '#tools/node/disk-storage';

const hex = (text) => new Uint8Array(Buffer.from(text.replaceAll(' ', ''), 'hex'));
const TIME = '0000010000000000';

const FORMATS = {
  'J2ME Loader': {
    'data/Demo/best.rsh': hex(
      `4d4944524d53 030000 0004 62657374 ${TIME} 00000009 00000000 00 00000002 00000004`,
    ),
    'data/Demo/best.1.rsr': hex('00000001 00000000 00000002 01ff'),
    'data/Demo/best.3.rsr': hex('00000003 00000000 00000001 07'),
    'converted/Demo/converted.dex': bytes('dex'),
  },
  FreeJ2ME: {
    'rms/Demo/best': hex('0009 0005 0004 0002 01ff 0000 0001 07 0000'),
    'rms/Other/x': hex('0001 0001 0000'),
  },
  'FreeJ2ME-Plus': { 'rms/Demo/best': hex(`0009 0005 0002 0002 01ff 0001 07 ${TIME} 00000001 00000003`) },
  'FreeJ2ME-Plus, with an index': {
    'rms/Demo/0a04ymvzda__.rms': bytes(
      '{\n  "rmsVersion": "1.0.0",\n  "otherWrite": 0,\n  "lastModified": 5,\n  "modificationCount": 9,\n  "authentication": 0,\n' +
        '  "recordName": "best",\n  "ownerName": "Demo",\n  "compatibleLastId": 5,\n  "tag:1": 0,\n  "tag:3": 0,\n  "ids": [1, 3]\n}',
    ),
    'rms/Demo/0a04ymvzda__.1': hex('01ff'),
    'rms/Demo/0a04ymvzda__.3': hex('07'),
  },
  KEmulator: {
    'rms/QWNtZV9EZW1v/YmVzdA==/idx': hex(`00000005 00000002 00000001 00000003 ${TIME} 00000009 00000000 01`),
    'rms/QWNtZV9EZW1v/YmVzdA==/1.rms': hex('01ff'),
    'rms/QWNtZV9EZW1v/YmVzdA==/3.rms': hex('07'),
  },
  'KEmulator, an old release': {
    'rms/Demo/.best/best.idx': hex('00000005 00000002 00000001 00000003'),
    'rms/Demo/.best/best_1.rms': hex('01ff'),
    'rms/Demo/.best/best_3.rms': hex('07'),
  },
};

async function imported(files, from, { jar = jarOf(), store = 'best' } = {}) {
  const { path } = scratch({
    'demo.jar': jar,
    ...Object.fromEntries(Object.entries(files).map(([name, data]) => [`peer/${name}`, data])),
  });
  const { stderr } = await command(
    'saves',
    'import',
    path('demo.jar'),
    path(`peer/${from}`),
    '--data',
    path('data'),
  );
  const key = storeKey({ vendor: 'Acme', name: 'Demo', signer: null }, store);
  const saved = SavedStore.load(new DiskStorage(path('data/saves'), () => {}), key);
  return saved === null
    ? stderr
    : [Object.fromEntries([...saved.records].map(([id, data]) => [id, [...data]])), saved.state.nextId];
}
const WHOLE = [{ 1: [1, 255], 3: [7] }, 5];

describe.each(Object.entries(FORMATS))('the saves of %s', (_, files) => {
  const [first] = Object.keys(files);

  test("import from the emulator's folder, the suite's, a store's file or a zip", async () => {
    for (const from of ['', first.split('/', 2).join('/'), first])
      expect(await imported(files, from)).toEqual(WHOLE);
    expect(await imported({ 'all.zip': zipSync(files) }, 'all.zip')).toEqual(WHOLE);
  });

  test('import nothing if a file is cut short', async () => {
    const cut = { ...files, [first]: files[first].slice(0, -11), [`${first}2`]: hex('0001 0001 0000') };
    expect(await imported(cut, '')).toContain(first);
  });
});

test("another suite's saves, and a folder with none, are refused", async () => {
  const other = { 'QWNtZV9PdGhlcg==/YmVzdA==/idx': hex('00000001 00000000') };
  expect(await imported(other, 'QWNtZV9PdGhlcg==')).toContain(
    'these are the saves of "Acme_Other", not of "Demo"',
  );
  expect(await imported(other, '')).toContain('it holds no saves of Demo');
});

test("a sign that the emulator took out of a store's name is put back from the suite's classes", async () => {
  const jar = jarOf({ 'a/Saves.class': bytes('\x01\x00\x05be:st') });
  expect(await imported(FORMATS['J2ME Loader'], '', { jar, store: 'be:st' })).toEqual(WHOLE);
});
