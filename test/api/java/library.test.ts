import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { softkey } from '#test/support/cli';

test.each(['library/plain', 'library/obfuscated', 'xml/plain', 'xml/obfuscated'])(
  '%s gives what real Java gives',
  (jar) => {
    const fixture = `test/fixtures/java/${jar}`;
    const { status, stdout } = softkey('run', `${fixture}.jar`, '--headless', '--device', 'nokia-6300');
    expect(stdout).toBe(readFileSync(`${fixture}.txt`, 'utf8'));
    expect(status).toBe(0);
  },
);
