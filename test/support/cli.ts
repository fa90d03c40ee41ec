import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from '@jest/globals';

export const BIN = resolve('dist/softkey.cjs');

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

function runIn(cwd, words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...words], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 27,
    timeout: 120_000,
    killSignal: 'SIGKILL',
  });
  return { status, stdout, stderr };
}

/** Runs the built command in the project's root. */
export const softkey = (...words) => runIn('.', words);

/** A folder outside the project with these files in it, in which the command can run. It is removed afterwards. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'softkey-'));
  folders.push(folder);
  const path = (name = '.') => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(path(name), 'utf8');
  return {
    path,
    write,
    read,
    json: (name) => JSON.parse(read(name)),
    softkey: (...words) => runIn(folder, words),
  };
}
