// Runs one of the project's TypeScript programs without a build: node tools/dev/run.js FILE.ts [ARGUMENT...]
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { instrumenting } from './instrument/loader.js';

const [entry] = process.argv.splice(2, 1);
const output = new URL(`../../.cache/${basename(entry, '.ts')}.mjs`, import.meta.url);
const isOurs = ({ kind, path }) => kind === 'entry-point' || path.startsWith('softkey/');
const libraries = {
  name: 'libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[@a-z]/ }, (wanted) => (isOurs(wanted) ? null : { external: true })),
};
await build({
  entryPoints: [entry],
  outfile: fileURLToPath(output),
  bundle: true,
  platform: 'node',
  format: 'esm',
  sourcemap: 'inline',
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  plugins: [libraries, instrumenting],
});
process.setSourceMapsEnabled(true);
await import(output.href);
