import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { type BuildOptions, type Plugin, build } from 'esbuild';
import { restoreConstants } from './constants';

/** These find a program, a codec or a script beside their own files, so they are loaded from where npm put them. */
const INSTALLED = /^(esbuild|open|ws|mpg123-decoder|@audio\/.*)$/;
/** Every run needs these, so they are part of the main file. */
const INLINED = /^(commander|fflate|env-paths)$/;

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  metafile: true,
  define: { 'import.meta.url': 'importMetaUrl' },
  banner: { js: '"use strict";var importMetaUrl=require("node:url").pathToFileURL(__filename).href;' },
  logLevel: 'warning',
};

function fileOf(library: string): string {
  return library.replace(/\W+/g, '-');
}

/** Sends each library to a file of its own under `dist/lib`, which Node reads only when it is first needed. */
function separately(libraries: Set<string>): Plugin {
  return {
    name: 'libraries',
    setup(bundler) {
      bundler.onResolve(
        { filter: /^#(jvm\/load|saves\/archive|tools\/hosts\/(network|disk-storage))$/ },
        ({ path }) =>
          existsSync(`${path.replace('#tools', 'tools').replace('#', 'runtime/')}.ts`)
            ? null
            : { external: true },
      );
      bundler.onResolve({ filter: /^[@a-z]/ }, ({ kind, path, importer }) => {
        const ours = kind === 'entry-point' || path.startsWith('softkey/');
        if (ours || isBuiltin(path) || INLINED.test(path) || importer.includes('node_modules')) return null;
        if (INSTALLED.test(path)) return { external: true };
        libraries.add(path);
        return { path: `./lib/${fileOf(path)}.cjs`, external: true };
      });
    },
  };
}

/** Writes the command, its worker, `softkey/test` and `softkey/jest`. Returns the path of every file that went in. */
export async function bundleForNode(): Promise<string[]> {
  const libraries = new Set<string>();
  const main = await build({
    ...COMMON,
    entryPoints: {
      main: 'tools/cli/entries.ts',
      test: 'tools/testing/launch.ts',
      jest: 'tools/testing/jest.ts',
    },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    plugins: [separately(libraries)],
  });
  writeFileSync('dist/main.cjs', restoreConstants(readFileSync('dist/main.cjs', 'utf8')));
  const others = await build({
    ...COMMON,
    entryPoints: Object.fromEntries([...libraries].map((library) => [fileOf(library), library])),
    outdir: 'dist/lib',
    outExtension: { '.js': '.cjs' },
  });
  writeFileSync('dist/softkey.cjs', "#!/usr/bin/env node\nrequire('./main.cjs').commandLine();\n");
  writeFileSync('dist/worker.cjs', "require('./main.cjs').worker();\n");
  chmodSync('dist/softkey.cjs', 0o755);
  return [main, others].flatMap(({ metafile }) => Object.keys(metafile!.inputs));
}
