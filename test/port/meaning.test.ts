import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';

const PROGRAMS = [
  ['porting', 'plain'],
  ['porting', 'obfuscated'],
  ['bytecode', 'plain'],
  ['loops', 'obfuscated'],
];

test.each(PROGRAMS)(
  'the port of %s, %s, passes strict tsc and prints what real Java prints',
  (name, variant) => {
    const fixture = resolve(`test/fixtures/java/${name}/${variant}`);
    const folder = scratch();
    const { status, stdout } = folder.softkey('port', `${fixture}.jar`, '--out', 'port');
    expect(status).toBe(0);
    expect(stdout.match(/^\S+(?= .*state machine)/gm)).toEqual(
      name === 'bytecode' ? ['Odd.irreducible'] : null,
    );

    mkdirSync(folder.path('node_modules'));
    symlinkSync(resolve('.'), folder.path('node_modules/softkey'));
    const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder.path('port')], {
      encoding: 'utf8',
    });
    expect(tsc).toMatchObject({ status: 0, stdout: '' });
    expect(folder.softkey('run', 'port', '--headless', '--for', '1m', '--cpu', 'ideal')).toMatchObject({
      status: 0,
      stdout: readFileSync(`${fixture}.txt`, 'utf8'),
    });
  },
  60_000,
);
