// Runs one of the project's TypeScript programs without a build: node tools/run.js FILE.ts [ARGUMENT...]
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const [entry] = process.argv.splice(2, 1);
const output = new URL(`../.cache/${basename(entry, '.ts')}.mjs`, import.meta.url);
const libraries = {
  name: 'libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(?!softkey\/)[@a-z]/ }, ({ kind }) =>
      kind === 'entry-point' ? null : { external: true },
    ),
};
await build({
  entryPoints: [entry],
  outfile: fileURLToPath(output),
  bundle: true,
  platform: 'node',
  format: 'esm',
  sourcemap: 'inline',
  plugins: [libraries],
});
process.setSourceMapsEnabled(true);
await import(output.href);
