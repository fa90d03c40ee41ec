import { readFileSync, readdirSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
];

export const textOf = (page) => readFileSync(page, 'utf8');

/** A page's fenced blocks, in order. */
export const listings = (page) =>
  [...textOf(page).matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, language, code]) => ({ language, code }));
