// The optional APIs' lists of members are a tenth of the worker, and a game needs those of a few APIs at most.
// So each long list is a file of its own, which the worker fetches when a descriptor's `signatures` is first read.
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '#tools/node/paths';
import { hashedName } from './hashed-name';

/** A shorter list is not worth a request. */
const LEAST_BYTES = 6000;

/** Until it is read, `signatures` holds the function that fetches the list. */
const LAZY_DESCRIPTORS = `
  import * as descriptors from './descriptors.ts';
  for (const api of Object.values(descriptors))
    if (typeof api.signatures === 'function') Object.defineProperty(api, 'signatures', { get: api.signatures });
  export * from './descriptors.ts';`;

/** Adds the lists to `files`. */
export function lazySignatures(files: Map<string, Uint8Array>): Plugin {
  return {
    name: 'lazy-signatures',
    setup(bundler) {
      bundler.onResolve({ filter: /optional\/descriptors$/ }, () => ({
        path: 'descriptors',
        namespace: 'descriptors',
      }));
      bundler.onLoad({ filter: /./, namespace: 'descriptors' }, () => ({
        contents: LAZY_DESCRIPTORS,
        resolveDir: join(packageRoot, 'runtime/api/optional'),
      }));
      bundler.onLoad({ filter: /optional[\\/][^\\/]+[\\/]signatures\.txt$/ }, async ({ path }) => {
        const list = await readFile(path, 'utf8');
        if (list.length < LEAST_BYTES) return null;
        const library = Buffer.from(`module.exports = ${JSON.stringify(list)}`);
        const name = hashedName(`${basename(dirname(path))}-signatures.js`, library);
        files.set(name, library);
        return {
          contents: `import { loadLibrary } from './libraries'; export default () => loadLibrary(${JSON.stringify(name)});`,
          resolveDir: join(packageRoot, 'tools/player/worker'),
        };
      });
    },
  };
}
