import { readFileSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { CoveredFiles } from '#tools/coverage/covered-file';
import { scratch } from '#test/support/cli';

const flow = (midlet) => `midlet: ${midlet}\ndevices: nokia-6300\nsteps: []`;
const project = scratch({
  'java/Sums.java': readFileSync('test/fixtures/debugging/Sums.java'),
  'script/sums.ts': readFileSync('test/fixtures/debugging/sums.ts'),
  'java.flow.yaml': flow('java'),
  'script.flow.yaml': flow('script/sums.ts'),
  'jar.flow.yaml': flow(resolve('test/fixtures/java/handsets/plain.jar')),
  'pauses.cjs': `require(${JSON.stringify(resolve('dist/test.cjs'))})
    .launch('script/sums.ts', { device: 'se-w300i' })
    .then((phone) => phone.call('1s'))
    .then(() => process.exit(3));`,
});

/** The rows of one kind in the record of one file. */
function rows(folder, file, kind) {
  const record = project
    .read(`${folder}/lcov.info`)
    .split('end_of_record')
    .find((each) => each.replaceAll('\\', '/').includes(`${file}\n`));
  return record.match(new RegExp(`(?<=^${kind}:).*`, 'gm'));
}
const missed = (...place) =>
  rows(...place, 'DA')
    .filter((row) => row.endsWith(',0'))
    .map((row) => parseInt(row));

test('flows give the lines and branches of sources, and the methods of a JAR', () => {
  const { status, stderr } = project.softkey('test', '--coverage', 'out', '--workers', '1');
  expect(stderr).toMatch(/Covered \d+ of \d+ lines .* branches .* methods .* classes/);
  expect(status).toBe(0);
  // Line 27 follows, in the same block, a line that throws. Line 31 is the jump over the handler.
  expect(missed('out', 'java/Sums.java')).toEqual([27, 31, 42, 44]);
  expect(rows('out', 'java/Sums.java', 'BRDA').map((row) => row.replace(/,\d+/, ''))).toEqual([
    '21,0,1',
    '21,1,1',
    '32,0,1',
    '32,1,0',
  ]);
  expect(missed('out', 'script/sums.ts')).toEqual([10, 16]);
  expect(rows('out', 'script/sums.ts', 'BRDA').map((row) => row.replace(/,\d+/, ''))).toEqual([
    '9,0,0',
    '9,1,1',
    '12,0,1',
    '12,1,0',
  ]);
  expect(rows('out', 'script/sums.ts', 'FNDA')).toEqual(['1,Sums.startApp', '0,Sums.pauseApp']);
  expect(project.read('out/lcov.info')).toMatch(
    /FNDA:1,void \w+\.startApp\(\)[^]*FNDA:0,void \w+\.pauseApp\(\)/,
  );
  const page = readdirSync(project.path('out'), { recursive: true }).find((name) =>
    name.endsWith('Sums.java.html'),
  );
  expect(project.read(`out/${page}`)).toMatch(/cstat-no[^\n]*unreached/);
});

test('softkey coverage reports the tests of any runner, and keeps its status', () => {
  const { status } = project.softkey('coverage', '--out', 'tests', '--', process.execPath, 'pauses.cjs');
  expect([status, missed('tests', 'script/sums.ts')]).toEqual([3, [10]]);
});

test('the report replaces no page that it did not write', () => {
  project.write('site/index.html', 'mine');
  const { status, stderr } = project.softkey('test', '--coverage', 'site');
  expect([status, project.read('site/index.html')]).toEqual([2, 'mine']);
  expect(stderr).toContain('this command did not make it');
});

test("a bundle's names lead to no page outside the report", () => {
  expect(new CoveredFiles().listingAt('../A', '/../<b>.class').data.path).toBe('_._A/_/_./_b_.class');
});
