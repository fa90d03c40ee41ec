import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';

const COUNTER = `
import { MIDlet, RecordStore } from 'softkey/midp';
export default class Counter extends MIDlet {
  startApp(): void {
    console.log(RecordStore.openRecordStore('Launches', true).addRecord(Int8Array.of(1, 2), 0, 2));
    this.notifyDestroyed();
  }
}`;

test('saves are listed, exported, and imported into another data folder', () => {
  const { softkey } = scratch({ 'counter.ts': COUNTER, 'other.ts': COUNTER });
  const play = (data) => softkey('run', 'counter.ts', '--headless', '--data', data).stdout;
  expect(play('home')).toBe('1\n');
  expect(softkey('saves', 'list', '--data', 'home').stdout).toMatch(/counter .* Launches +1 +2 /i);
  expect(softkey('saves', 'export', 'counter.ts', 'backup.json', '--data', 'home').status).toBe(0);
  expect(softkey('saves', 'import', 'counter.ts', 'backup.json', '--data', 'away').status).toBe(0);
  expect(play('away')).toBe('2\n');
  expect(softkey('saves', 'import', 'other.ts', 'backup.json', '--data', 'away')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('backup.json: these are the saves of'),
  });
  expect(softkey('saves', 'export', 'other.ts', 'backup.json', '--data', 'home').status).toBe(2);
});
