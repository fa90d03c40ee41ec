import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { OPTIONAL_APIS } from '#api/registry';
import { UNSUPPORTED } from '#api/unsupported';

const page = (name) => readFileSync(`docs/reference/${name}`, 'utf8');

test('the table of optional APIs has the id and the module of each descriptor, and no other row', () => {
  const [, table] = page('api.md').split(/^## Optional APIs|^## APIs that/m);
  const rows = [...table.matchAll(/^\| `(\S+)` +\|[^|]+\| `(\S+)`/gm)].map(
    ([, id, module]) => `${id} ${module}`,
  );
  expect(rows.toSorted()).toEqual(OPTIONAL_APIS.map(({ id, module }) => `${id} ${module}`).toSorted());
});

test('each standard that Softkey lacks is in the other table, and is no optional API', () => {
  const [, table] = page('api.md').split('## APIs that');
  const packages = OPTIONAL_APIS.flatMap((api) => api.packages.map((name) => `${name}/`));
  for (const [prefix] of UNSUPPORTED.filter(([, title]) => title.includes('JSR'))) {
    expect(table).toContain(`\`${prefix.slice(0, -1).replaceAll('/', '.')}`);
    expect(packages).not.toContain(prefix);
  }
});

test('the reference shows each step that an API brings', () => {
  const text = readdirSync('docs/reference').map(page).join('');
  const steps = OPTIONAL_APIS.flatMap((api) => Object.keys(api.steps ?? {}));
  expect(steps.filter((step) => !new RegExp(`(\`|- )${step}: `).test(text))).toEqual([]);
});
