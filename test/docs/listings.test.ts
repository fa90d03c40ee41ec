import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { launch } from 'softkey/test';

const ORIGINAL = 'test/fixtures/java/Scramble';
/** A path stands in a comment on a listing's first line, or in the paragraph before it. */
const LISTING = /(?:^`(\S+)`:\n\n```\w+|^```\w+\n(?:\/\/|#) (\S+))\n([^]*?)^```/gm;

const root = mkdtempSync(join(tmpdir(), 'softkey-docs-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Writes a page's listings into a folder. */
function unpack(page) {
  const folder = join(root, page);
  for (const [, before, inside, code] of readFileSync(`docs/${page}.md`, 'utf8').matchAll(LISTING)) {
    const path = join(folder, before ?? inside);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  return folder;
}

const softkey = (cwd, ...words) =>
  spawnSync(process.execPath, [resolve('dist/softkey.cjs'), ...words], { cwd, encoding: 'utf8' });

test('the porting guide shows what its commands print, and the code that they read and write', () => {
  const page = readFileSync('docs/guides/porting.md', 'utf8');
  const folder = join(root, 'porting');
  const board = join(folder, 'port/src/board.ts');
  mkdirSync(folder);
  copyFileSync(join(ORIGINAL, 'plain.jar'), join(folder, 'original.jar'));
  const commands = [...page.matchAll(/^\$ softkey (.*)\n(.*)/gm)];
  expect(commands).toHaveLength(4);
  for (const [, command, line] of commands) {
    if (command.includes('slip')) writeFileSync(board, readFileSync(board, 'utf8').replace('2007n', '2008n'));
    const { stdout, stderr } = softkey(folder, ...command.split(' '));
    expect(stdout + stderr).toContain(line);
  }
  const unindented = (text) => text.replace(/^ +/gm, '');
  for (const [language, path] of [
    ['java', join(ORIGINAL, 'src/Scramble.java')],
    ['ts', board],
  ]) {
    const methods = page.split(`\`\`\`${language}\n`)[1].split('\n```')[0].split('\n\n');
    for (const method of methods)
      expect(unindented(readFileSync(path, 'utf8'))).toContain(unindented(method));
  }
}, 60_000);

test("the TypeScript guide's game opens from its menu, moves and sounds", async () => {
  const folder = unpack('guides/typescript');
  mkdirSync(join(folder, 'res'));
  copyFileSync('midlets/pong/res/icon.png', join(folder, 'res/hero.png'));
  writeFileSync(join(folder, 'midlet.json'), '{ "entry": "src/main.ts" }');
  const phone = await launch(folder, { device: 'nokia-6230' });
  await phone.select('Play');
  await phone.wait('200ms');
  const { hash } = phone.screen;
  await phone.hold(['RIGHT', 'FIRE'], '200ms');
  expect(phone.screen.hash).not.toBe(hash);
  expect(phone.sounds[0].frequencies).toEqual([440]);
  await phone.command('Menu');
  await phone.select('Quit');
  expect(phone.state).toBe('destroyed');
}, 60_000);

test("the Palm page's Spotlet answers a tap", async () => {
  const phone = await launch(join(unpack('reference/palm'), 'main.ts'));
  await phone.tap(30, 40);
  expect(phone.view.text).toEqual(['Tap the screen', 'Stamped at 30, 40']);
}, 60_000);

test("the 3D page's triangle is drawn", async () => {
  const phone = await launch(join(unpack('reference/3d'), 'main.ts'), { device: 'nokia-6300' });
  await phone.wait(100);
  expect(new Set(phone.picture.pixels).size).toBeGreaterThan(1000);
}, 60_000);
