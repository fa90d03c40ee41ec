import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';
import { launch } from 'softkey/test';
import { BIN, scratch } from '#test/support/cli';
import { game } from '#test/support/samples';
import { shell } from '#test/support/shell';
import { PAGES, listings } from './pages';

/** These pages' samples build on each other, and have tests of their own. Those for contributors are not a user's. */
const STANDING_ALONE = PAGES.filter(
  (page) => !/^docs\/(tutorial|guides\/(porting|typescript)|internals\/)/.test(page),
);

const blocks = (page, wanted) =>
  listings(page).flatMap(({ language, code }) => (language === wanted ? [code] : []));
const everyBlock = (language) =>
  STANDING_ALONE.flatMap((page) => blocks(page, language).map((code) => [page, code]));

/** It leaves out those that name a folder of the reader's, or that wait for a debugger. */
const commandsOf = (page) =>
  blocks(page, 'sh')
    .flatMap((code) => code.split('\n'))
    .filter((line) => /^(softkey|openssl) /.test(line) && !/path\/to\/|--debug/.test(line));

/** The player and the monkey have tests of their own. The one would not end here, and the other need not play for long. */
const shortened = (line) =>
  line
    .replace(/^softkey run (?!.*--headless)/, '$&--headless ')
    .replace(/^softkey (monkey|corpus) [^#]*/, '$& --for 5s ');

describe.each(STANDING_ALONE.filter((page) => commandsOf(page).length > 0))('the commands of %s', (page) => {
  const posixTest = process.platform === 'win32' ? test.skip : test;
  posixTest('run', () => {
    const folder = scratch({
      'game.ts': game(),
      'original.jar': readFileSync('test/fixtures/java/Scramble/plain.jar'),
      'game.flow.yaml': '{ midlet: game.ts, steps: [{ see: Rename }] }',
      'package.json': JSON.stringify({ scripts: { test: `node '${BIN}' test` } }),
    });
    const environment = `export HOME='${folder.path()}' XDG_DATA_HOME='${folder.path('data')}'; softkey() { '${process.execPath}' '${BIN}' "$@"; }`;
    const run = (command) => shell(`${environment}; ${command}`, folder.path());
    run(
      `softkey pack game.ts --out . && mkdir games && cp game.jar games && softkey run game.jar --headless --data data/softkey --steps '[{select: Rename}, {command: Save}]'`,
    );
    for (const line of commandsOf(page)) expect(run(shortened(line))).not.toBe('');
  });
});

test.each(everyBlock('yaml').filter(([, code]) => /^(midlet|phones):/m.test(code) && !/^state:/m.test(code)))(
  'a flow of %s passes',
  (_, code) => {
    expect(scratch({ 'sample.flow.yaml': code }).softkey('test', '--update')).toMatchObject({ status: 0 });
  },
);

test('the profile of docs/reference/devices.md runs a midlet', () => {
  const folder = scratch({ 'tall.json': blocks('docs/reference/devices.md', 'json')[0] });
  expect(folder.softkey('run', 'pong', '--headless', '--device', 'tall.json').stderr).toContain(
    'Pong on tall-nokia',
  );
});

test('every TypeScript sample has the right types against the built package', () => {
  const files = everyBlock('ts').map(([, code], index) => [
    `sample${index}.ts`,
    `${code}\ndeclare const count: number, url: string;\nexport {};`,
  ]);
  const guide = blocks('docs/guides/typescript.md', 'ts').map((code) => [/src\/\S+/.exec(code)[0], code]);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'preserve',
    moduleResolution: 'bundler',
  };
  const folder = scratch({
    ...Object.fromEntries([...files, ...guide]),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'node_modules/.keep': '',
  });
  symlinkSync(resolve('.'), folder.path('node_modules/softkey'), 'junction');
  symlinkSync(resolve('node_modules/@jest'), folder.path('node_modules/@jest'), 'junction');
  expect(shell(`node "${resolve('node_modules/typescript/bin/tsc')}"`, folder.path())).toBe('');
});

/** Runs the one test in a page's first TypeScript sample. */
async function runJestSample(page) {
  const bodies = [];
  const { code } = transformSync(blocks(page, 'ts')[0], { loader: 'ts', format: 'cjs' });
  // oxlint-disable-next-line typescript/no-implied-eval -- the page's own text is what is under test
  new Function('require', code)(() => ({ expect, launch, test: (_, body) => bodies.push(body) }));
  await bodies[0]();
}

test('the jest sample of docs/guides/testing.md passes', () => runJestSample('docs/guides/testing.md'));

test('the jest sample of docs/reference/testing.md passes', async () => {
  const { toMatchScreenshot } = await import('softkey/jest');
  const testPath = scratch().path('serve.test.ts');
  expect.extend({
    toMatchScreenshot: (phone, name) =>
      toMatchScreenshot.call({ testPath, snapshotState: { _updateSnapshot: 'new' } }, phone, name),
  });
  await runJestSample('docs/reference/testing.md');
  expect(existsSync(join(dirname(testPath), 'screenshots/serve.test/se-w300i/serve.png'))).toBe(true);
});
