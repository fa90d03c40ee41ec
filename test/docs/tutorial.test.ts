import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { BIN, scratch } from '#test/support/cli';
import { shell } from '#test/support/shell';
import { listings } from './pages';

const folder = scratch();
const inProject = (name) => `Catch/${name}`;

/** Where the tutorial's reader finds each of its pictures. */
const PICTURES = {
  expected: 'softkey-results/flows/catch/se-w300i/first-catch.expected.png',
  actual: 'softkey-results/flows/catch/se-w300i/first-catch.actual.png',
  diff: 'softkey-results/flows/catch/se-w300i/first-catch.diff.png',
  'nokia-6230': 'flows/screenshots/best/nokia-6230/after-restart.png',
  'se-w300i': 'flows/screenshots/best/se-w300i/after-restart.png',
  'nokia-6300': 'flows/screenshots/best/nokia-6300/after-restart.png',
};

/** Stands in for `npm install`, which needs a registry and is tested in `test/install-package`. */
function install() {
  const modules = folder.path(inProject('node_modules'));
  mkdirSync(`${modules}/.bin`, { recursive: true });
  symlinkSync(resolve('.'), `${modules}/softkey`);
  symlinkSync(BIN, `${modules}/.bin/softkey`);
  for (const name of ['@jest', 'esbuild']) symlinkSync(resolve('node_modules', name), `${modules}/${name}`);
}

/** Runs a command in the project. One that ends with the comment `fails` must have status 1. */
function run(line) {
  const [command, comment] = line.replace(/^npx /, '').split(' # ');
  const path = ['node_modules/.bin', resolve('node_modules/.bin'), process.env.PATH].join(delimiter);
  // The player has tests of its own, and would not end here.
  const ending = command.startsWith('softkey run')
    ? ' --headless'
    : command === 'npm start'
      ? ' -- --headless'
      : '';
  const check = comment === 'fails' ? '; [ $? = 1 ]' : '';
  return shell(`export PATH='${path}' CI=; ${command}${ending}${check}`, folder.path('Catch'));
}

/** Each hunk names its file. Its unmarked lines are there already, and the others follow them. */
function patch(diff) {
  for (const [, file, hunk] of diff.matchAll(/^@@ ([^:]+).*\n((?:[ +].*\n)+)/gm)) {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^ /gm, '');
    const source = folder.read(inProject(file));
    expect(source.split(before)).toHaveLength(2);
    folder.write(inProject(file), source.split(before).join(hunk.replace(/^[ +]/gm, '')));
  }
}

const posixTest = process.platform === 'win32' ? test.skip : test;

posixTest(
  'a reader who follows the tutorial sees its messages and its pictures',
  () => {
    const [_installing, creating, ...rest] = listings('docs/tutorial.md');
    expect(creating.code).toBe('softkey new Catch\ncd Catch\nnpm install\nnpm start\n');
    expect(folder.softkey('new', 'Catch').status).toBe(0);
    install();
    let output = run('npm start');

    const pictures = new Map();
    for (const { language, code } of rest) {
      if (language === 'sh') output = code.trim().split('\n').map(run).join('');
      else if (language === 'text') expect(output).toContain(code.trim());
      else if (language === 'diff') patch(code);
      else folder.write(inProject(/^\S+ (\S+)/.exec(code)[1]), code);
      for (const [name, path] of Object.entries(PICTURES)) {
        const made = folder.path(inProject(path));
        if (pictures.has(name) || !existsSync(made)) continue;
        pictures.set(name, readFileSync(made));
        if (expect.getState().snapshotState._updateSnapshot === 'all')
          copyFileSync(made, `docs/images/tutorial/${name}.png`);
      }
    }

    // After a deliberate change, `npm run jest -- test/docs/tutorial -u` renews the pictures.
    const pixels = (png) => PNG.sync.read(png).data;
    const isShown = (name) =>
      pixels(pictures.get(name)).equals(pixels(readFileSync(`docs/images/tutorial/${name}.png`)));
    expect(Object.keys(PICTURES).filter((name) => !isShown(name))).toEqual([]);
    expect(existsSync(folder.path(inProject('site/index.html')))).toBe(true);
    expect(existsSync(folder.path(inProject('flows/crash.flow.yaml')))).toBe(false);
  },
  240_000,
);
