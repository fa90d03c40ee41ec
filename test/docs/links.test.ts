import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PAGES, textOf } from './pages';

const prose = (page) => textOf(page).replace(/^```[^]*?^```/gm, '');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

const linksOf = (page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    file: file === '' ? page : join(dirname(page), file),
    anchor,
  }));

const anchorsOf = (page) =>
  matches(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .replace(/[^\w\s-]/g, '')
      .replaceAll(' ', '-')
      .toLowerCase(),
  );

const ROOTS = ['runtime', 'tools', 'devices', 'midlets', 'templates', 'assets', 'test', 'docs', '.ci'];
const SOURCES = ROOTS.flatMap((root) =>
  readdirSync(root, { recursive: true }).map((name) => `/${root}/${name.replaceAll('\\', '/')}`),
);
/** Files that a page has its reader write. */
const EXAMPLES = ['test/catch.test.ts', 'Torch.ts'];

test.each(PAGES)('every link of %s leads to a file and a heading', (page) => {
  const leads = ({ file, anchor }) => existsSync(file) && (anchor === '' || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !leads(link))).toEqual([]);
});

test.each(PAGES)('every source path in %s exists', (page) => {
  const fromRoot = matches(textOf(page), new RegExp(`[\` ]((?:${ROOTS.join('|')})/[\\w./-]*\\w)`, 'g'));
  // A page for contributors also names files from the folder that it describes.
  const partial = page.startsWith('docs/internals') ? matches(prose(page), /`([\w./-]+\.tsx?)`/g) : [];
  const missing = [
    ...fromRoot.filter((path) => !existsSync(path.replace('NAME', 'pong'))),
    ...partial.filter((path) => !SOURCES.some((source) => source.endsWith(`/${path}`))),
  ];
  expect(missing.filter((path) => !EXAMPLES.includes(path))).toEqual([]);
});

test('every npm script that a page names exists, here or in a new project', () => {
  const scripts = [...Object.keys(JSON.parse(textOf('package.json')).scripts), 'update', 'pack'];
  const named = PAGES.flatMap((page) => matches(textOf(page), /npm run ([a-z][\w-]*)/g));
  expect(named.filter((name) => !scripts.includes(name))).toEqual([]);
});

test('the reference names every option of the command', () => {
  const reference = PAGES.filter((page) => page.startsWith('docs/reference')).map(textOf);
  const documented = matches(reference.join(''), /(--[a-z][a-z-]*)/g);
  const options = matches(textOf('tools/cli/main.ts'), /'(?:-\w, )?(--[a-z][a-z-]*)/g);
  expect(options.length).toBeGreaterThan(30);
  expect(options.filter((option) => !documented.includes(option))).toEqual([]);
});

test('every page and picture is linked from another page', () => {
  const linked = PAGES.flatMap((page) => linksOf(page).filter(({ file }) => file !== page));
  const files = SOURCES.filter((path) => /^\/docs\/.*\.\w+$/.test(path)).map((path) => join('.', path));
  expect(files.filter((path) => !linked.some(({ file }) => file === path))).toEqual([]);
});

test('the architecture page has a row for each folder of the runtime and the tools', () => {
  const rows = matches(textOf('docs/internals/architecture.md'), /^\| `(\S+)`/gm);
  const folders = ['runtime', 'tools'].flatMap((root) => readdirSync(root).map((name) => `${root}/${name}`));
  expect(folders.filter((folder) => !rows.includes(folder))).toEqual([]);
});
