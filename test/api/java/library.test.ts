import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { softkey } from '#test/support/cli';

test.each(['plain', 'obfuscated'])('the class library gives what real Java gives, %s', (variant) => {
  const fixture = `test/fixtures/java/library/${variant}`;
  const { status, stdout } = softkey('run', `${fixture}.jar`, '--headless', '--device', 'nokia-6300');
  expect(stdout).toBe(readFileSync(`${fixture}.txt`, 'utf8'));
  expect(status).toBe(0);
});
