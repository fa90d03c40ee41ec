import { expect, test } from '@jest/globals';
import { MemoryStorage } from '#kernel';
import { fixtureFiles, runJava } from '#test/jvm/run-java';

test('a JAR finds its records after a restart, with no id used twice, and its comparator may block', async () => {
  const [files, storage] = [await fixtureFiles('records'), new MemoryStorage()];
  const launch = () => runJava(files, { host: { storage } }).out.trimEnd().split('\n');
  const missing = 'javax.microedition.rms.InvalidRecordIDException';
  expect(launch()).toEqual([
    'no stores',
    'first 1, empty null',
    'changed 1',
    'deleted 4',
    '2 .ca.',
    'b;ca; true',
    missing,
  ]);
  expect(launch()).toEqual([
    'scores',
    'first 5, empty null',
    'changed 5',
    'deleted 8',
    '2 .ca.',
    'b;b;ca;ca; true',
    missing,
  ]);
});
