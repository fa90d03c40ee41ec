import { basename, join, relative } from 'node:path';
import { type BuildOptions, type Metafile, type Plugin, build } from 'esbuild';
import { packageRoot } from '#tools/node/paths';
import { hashedName } from './hashed-name';

/** Files for a browser, each named by its content. */
export interface Bundled {
  readonly files: Map<string, Uint8Array>;
  /** The paths of the sources that went into them. */
  readonly sources: string[];
}

const BROWSER: BuildOptions = {
  absWorkingDir: packageRoot,
  outdir: 'files',
  write: false,
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'browser',
  target: ['es2023', 'chrome123', 'firefox120', 'safari17.5'],
  conditions: ['softkey-source'],
  legalComments: 'none',
  logLevel: 'warning',
  entryNames: '[name]-[hash]',
  chunkNames: '[name]-[hash]',
};

/** Adds a library as one CommonJS file, and gives its name. It shares Node's Buffer from the file `buffer`. */
async function bundleLibrary(path: string, into: Bundled, buffer?: string): Promise<string> {
  // The runtime uses only the inflater, which is a fifth of that library, and every game with a PNG needs it.
  const source =
    path === 'fflate'
      ? "export { Inflate } from 'fflate'"
      : `module.exports = require(${JSON.stringify(path)})`;
  const sharedBuffer: Plugin = {
    name: 'shared-buffer',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^buffer$/ }, () => ({ path: buffer, external: true, sideEffects: false })),
  };
  const { outputFiles, metafile } = await build({
    ...BROWSER,
    stdin: { contents: source, resolveDir: packageRoot },
    format: 'cjs',
    ...(buffer && {
      inject: [join(packageRoot, 'tools/player/site/node-buffer.ts')],
      plugins: [sharedBuffer],
    }),
  });
  const { contents } = outputFiles![0];
  const name = hashedName(`${path}.js`, contents);
  into.files.set(name, contents);
  into.sources.push(...Object.keys(metafile!.inputs));
  return name;
}

/**
 * A library that the runtime `require`s inside a function becomes a file of its own, which the worker
 * fetches at that call. So a codec that a game does not use is never downloaded.
 */
function lazyLibraries(into: Bundled): Plugin {
  return {
    name: 'lazy-libraries',
    setup(bundler) {
      const buffer = bundleLibrary('buffer', into);
      bundler.onResolve({ filter: /^[@a-z]/ }, ({ kind, importer, path }) =>
        kind === 'require-call' && !importer.includes('node_modules') ? { path, namespace: 'lazy' } : null,
      );
      bundler.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path }) => {
        const name = path === 'buffer' ? await buffer : await bundleLibrary(path, into, await buffer);
        return {
          contents: `module.exports = require('./libraries').loadLibrary(${JSON.stringify(name)})`,
          resolveDir: join(packageRoot, 'tools/player/worker'),
        };
      });
    },
  };
}

/**
 * esbuild makes a chunk for each set of `import()`s that reach a file, which cuts the code that every run needs
 * into a hundred small files. Here each `import()` of ours reaches all of `core`, so that stays together.
 */
export function keptTogether(core: readonly string[]): Plugin {
  return {
    name: 'kept-together',
    setup(bundler) {
      bundler.onResolve({ filter: /^[.#]/ }, async ({ kind, importer, path, resolveDir }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return null;
        const target = await bundler.resolve(path, { kind: 'import-statement', resolveDir, importer });
        return { path: relative(packageRoot, target.path).replaceAll('\\', '/'), namespace: 'with-core' };
      });
      bundler.onLoad({ filter: /./, namespace: 'with-core' }, ({ path }) => ({
        contents: `${core.map((file) => `import './${file}';`).join('')}export * from './${path}';`,
        resolveDir: packageRoot,
      }));
    },
  };
}

/** Bundles an entry under tools/player, with a chunk for each `import()`. */
export async function bundleForBrowser(
  entry: string,
  plugins: readonly Plugin[] = [],
): Promise<Bundled & { script: string; imports: string[]; style: string }> {
  const bundled: Bundled = { files: new Map(), sources: [] };
  const entryPoint = `tools/player/${entry}`;
  const { outputFiles, metafile } = await build({
    ...BROWSER,
    entryPoints: [entryPoint],
    format: 'esm',
    splitting: true,
    loader: { '.svg': 'dataurl' },
    external: ['node:*'],
    plugins: [lazyLibraries(bundled), ...plugins],
  });
  for (const { path, contents } of outputFiles!) bundled.files.set(basename(path), contents);
  bundled.sources.push(...Object.keys(metafile!.inputs));
  const outputs: Metafile['outputs'] = metafile!.outputs;
  const [script, { cssBundle = '', imports }] = Object.entries(outputs).find(
    ([, out]) => out.entryPoint === entryPoint,
  )!;
  const needed = imports.filter(({ kind }) => kind === 'import-statement').map(({ path }) => basename(path));
  return { ...bundled, script: basename(script), imports: needed, style: basename(cssBundle) };
}
