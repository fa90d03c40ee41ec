import { expect, test } from '@jest/globals';
import { softkey } from '#test/support/cli';

test("the games' flows pass, with their screenshots", () => {
  const { status, stdout } = softkey('test', 'midlets', 'templates/typescript');
  expect(stdout).toMatch(/\n\d+ passed, 0 failed/);
  expect(status).toBe(0);
}, 300_000);
