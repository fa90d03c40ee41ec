import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { java } from '#test/inspect/suites';
import { scratch } from '#test/support/cli';

process.env.HOME = process.env.XDG_CACHE_HOME = scratch().path();
const { choiceFor } = await import('#tools/node/open-device');
const { userCacheFolder } = await import('#tools/node/paths');

const FIXED = 'it draws on 128x160';
const folder = join(userCacheFolder(), 'trials');
const kept = () => readdirSync(folder).map((name) => join(folder, name));
const reasonFor = async (suite) => (await choiceFor(suite)).reasons[0];

test("a game's trial runs once, and again when the game changes or the cache is damaged", async () => {
  expect(await reasonFor(java('FixedLayout'))).toBe(FIXED);
  const [path] = kept();
  const { ino } = statSync(path);
  expect(await reasonFor(java('FixedLayout'))).toBe(FIXED);
  expect(statSync(path).ino).toBe(ino);

  // Both have the name "Game", so the second takes the place of the first.
  expect(await reasonFor(java('Fussy'))).toMatch(/^it throws on 240x320/);
  expect(kept()).toEqual([path]);

  writeFileSync(path, 'damaged');
  expect(await reasonFor(java('Fussy'))).toMatch(/^it throws on 240x320/);
  expect(await reasonFor(java('FixedLayout'))).toBe(FIXED);
});
