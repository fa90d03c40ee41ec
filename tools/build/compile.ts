import { basename, dirname, relative, resolve } from 'node:path';
import { type BuildOptions, type BuildResult, type Message, type Plugin, build } from 'esbuild';
import { InputError } from '#kernel/input-error';
import { decodeText, decodeTextStrictly } from '#suite/text';
import { readUserFile } from '#tools/node/files';

export const SCRIPT_NAME = 'midlet.js';

/** Where esbuild's words speak of its own settings. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^Top-level await/, 'a midlet can await only inside an async function, such as startApp'],
  [/^Could not resolve "node:/, "a midlet runs on the phone, which has none of Node's modules"],
  [
    /^No loader is configured/,
    'only code, JSON and text can be imported. Put other files under res/, and load them by path.',
  ],
];

/** esbuild reads only UTF-8, so sources go through the decoder that reads every other text of the user's. */
const DECODED_SOURCES: Plugin = {
  name: 'decoded-sources',
  setup(bundler) {
    bundler.onLoad({ filter: /\.([cm]?[jt]s|json|txt)$/ }, ({ path }) => ({
      contents: decodeText(readUserFile(path)),
      loader: 'default',
    }));
  },
};

/** The output depends on the sources alone: not on where they lie, nor on a tsconfig.json above them. */
function optionsFor(entry: string, folder: string): BuildOptions {
  return {
    entryPoints: [resolve(entry)],
    absWorkingDir: resolve(folder),
    outfile: SCRIPT_NAME,
    write: false,
    bundle: true,
    metafile: true,
    format: 'cjs',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2022',
    // As generators, so that they run on the phone's Promise.
    supported: { 'async-await': false, 'async-generator': false, 'for-await': false },
    external: ['softkey/*'],
    sourcemap: 'external',
    sourcesContent: false,
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [DECODED_SOURCES],
  };
}

export interface CompiledScript {
  /** The script and its source map, by name. */
  readonly files: Map<string, Uint8Array>;
  /** The full path of each source, by its name in the source map. */
  readonly sources: Map<string, string>;
}

/** Bundles a midlet's TypeScript into one script. Places in the source map are relative to `folder`. */
export async function compile(entry: string, folder = dirname(entry)): Promise<CompiledScript> {
  let result: BuildResult;
  try {
    result = await build(optionsFor(entry, folder));
  } catch (error) {
    const [first] = (error as { errors?: Message[] }).errors ?? [];
    if (first === undefined) throw error;
    const { location } = first;
    const text = ADVICE.find(([pattern]) => pattern.test(first.text))?.[1] ?? first.text;
    if (location === null) throw new InputError(`${entry}: ${text}`);
    const file = relative('.', resolve(folder, location.file));
    throw new InputError(`${file}:${location.line}:${location.column + 1}: ${text}`);
  }
  const sources = new Map(Object.keys(result.metafile!.inputs).map((name) => [name, resolve(folder, name)]));
  // A source in a code page does no harm while its odd letters are in comments, which are not in the script.
  if (result.outputFiles!.some(({ text }) => text.includes('\\uFFFD')))
    for (const source of sources.values()) decodeTextStrictly(readUserFile(source), relative('.', source));
  return { files: new Map(result.outputFiles!.map((file) => [basename(file.path), file.contents])), sources };
}
