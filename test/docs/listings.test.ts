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

test("the porting page's port draws what its Java draws, and its flow notices a slip", () => {
  const folder = unpack('guides/porting');
  const read = (...path) => readFileSync(join(...path), 'utf8');
  expect(read(folder, 'Scramble.java')).toBe(read(ORIGINAL, 'src/Scramble.java'));
  copyFileSync(join(ORIGINAL, 'plain.jar'), join(folder, 'original.jar'));
  expect(softkey(folder, 'test', '--update').status).toBe(0);
  expect(softkey(folder, 'test')).toMatchObject({ status: 0, stdout: expect.stringContaining('2 passed') });

  writeFileSync(
    join(folder, 'port/code.ts'),
    read(folder, 'port/code.ts').replace('(code / 1000) | 0', 'code / 1000'),
  );
  expect(softkey(folder, 'test')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('With ./port'),
  });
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
