import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { game } from '#test/support/samples';

test('a folder of JARs gives a row and two pictures for each, whatever becomes of it', () => {
  const folder = scratch({
    'a.ts': game('crash').replace("this.keys === '739'", 'false'),
    'b.ts': game('crash').replace("this.keys === '739'", 'key === 53'),
    'c.ts': midletSource(''),
    'jars/d.JAR': 'not a zip',
  });
  for (const name of ['a.ts', 'b.ts', 'c.ts']) folder.softkey('pack', name, '--out', 'jars');
  const { status, stdout } = folder.softkey('corpus', 'jars', '--out', 'out', '--for', '30s');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /a\.jad +nokia-6300 +ok .*\nb\.jad +nokia-6300 +threw .*the cheat is broken.*\nc\.jad +nokia-6300 +blank .*\nd\.JAR +- +refused/,
  );
  expect(stdout).toContain(folder.read('out/table.txt'));

  const sheet = PNG.sync.read(readFileSync(folder.path('out/sheet-1.png')));
  const colourAt = (x, y) => sheet.data.readUIntBE((y * sheet.width + x) * 4, 3);
  expect([sheet.width, colourAt(200, 200), colourAt(400, 200), colourAt(1800, 200)]).toEqual([
    4 * 504,
    0x102848,
    0x102848,
    0x801818,
  ]);
});
