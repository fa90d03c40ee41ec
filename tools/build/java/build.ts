import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import iconv from 'iconv-lite';
import { ABSTRACT, readClassFile } from '#jvm/classfile/class-file';
import { dotted } from '#jvm/classfile/descriptors';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import { suiteOf } from '#suite/suite';
import { decodeText } from '#suite/text';
import { readZip } from '#suite/zip';
import { cached } from '#tools/node/cache';
import { explained, readUserFile } from '#tools/node/files';
import { loadDevice } from '#tools/node/open-device';
import { type Project, attributesOf } from '../attributes';
import type { BuildOptions, BuiltMidlet } from '../project';
import { filesUnder } from '../resources';
import { compileJava } from './compiler';
import { type JavaSource, asJava8, packagePathOf } from './dialect';
import { Hierarchy } from './hierarchy';
import { type JavaProject, readJavaProject } from './layout';
import { lowerClasses } from './lower';
import { preprocess } from './preprocessor';
import { compilerSignatures, stubsOf } from './stubs';
import { supportSource } from './support';

type Files = Map<string, Uint8Array>;

const MIDLET = 'javax/microedition/midlet/MIDlet';
const SPOTLET = 'com/sun/kjava/Spotlet';

function readSources({ sources, encoding, symbols }: JavaProject, descriptor: string): JavaSource[] {
  if (!iconv.encodingExists(encoding))
    throw new InputError(`${descriptor}: there is no encoding ${String(encoding)}`);
  const read = (path: string): string =>
    /^utf-?8$/i.test(encoding) ? decodeText(readUserFile(path)) : iconv.decode(readUserFile(path), encoding);
  return asJava8(sources.map((path) => ({ path, text: preprocess(read(path), symbols, path) })));
}

function readJar(path: string): [string, Uint8Array][] {
  return [...readZip(readUserFile(path), path)].map(([name, content]) => {
    if (typeof content === 'string') throw new InputError(`${path}: ${name} ${content}`);
    return [name, content];
  });
}

/** The files of some JARs and folders. Where two have one name, the first counts, as on a class path. */
function readLibraries(paths: readonly string[]): Files {
  const files = paths
    .toReversed()
    .flatMap((path) => (statSync(path).isDirectory() ? [...filesUnder(path)] : readJar(path)));
  return new Map(files.filter(([name]) => !/^META-INF\/|\.java$/i.test(name)));
}

function classesIn(files: Files): Files {
  return new Map([...files].filter(([name]) => name.endsWith('.class')));
}

/** A screenshot or a report may lie beside the sources. It is an input, and so kept from harm, only if they name it. */
function readResources({ resources }: JavaProject, folder: string, sources: readonly JavaSource[]): Files {
  const isLoose = (path: string): boolean =>
    resolve(dirname(path)) === resolve(folder) && !sources.some(({ text }) => text.includes(basename(path)));
  return new Map(
    [...resources].map(([name, path]) => [
      name,
      isLoose(path) ? explained(path, () => new Uint8Array(readFileSync(path))) : readUserFile(path),
    ]),
  );
}

/** The class to start, unless midlet.json or the manifest lists the midlets. */
function entryOf(
  { path, json }: Project,
  stated: JavaProject['attributes'],
  midlets: readonly string[],
): string | undefined {
  if (json.midlets !== undefined || (json.entry === undefined && stated.has('MIDlet-1'))) return undefined;
  const wanted = json.entry?.replace(/\.java$/, '').replace(/[\\/]/g, '.');
  const found = midlets.filter(
    (name) => wanted === undefined || `.${wanted}`.endsWith(`.${name}`) || name.endsWith(`.${wanted}`),
  );
  if (found.length === 1) return found[0];
  if (midlets.length === 0) throw new InputError(`${path}: no class of its sources extends MIDlet`);
  throw new InputError(
    `${path}: name one of its midlets as the "entry" in midlet.json: ${midlets.join(', ')}`,
  );
}

async function targetOf({ folder, json }: Project, { target }: BuildOptions): Promise<Profile | undefined> {
  return target ?? (json.device === undefined ? undefined : loadDevice(json.device, folder));
}

/** Compiles a Java project, and lowers it to what a handset accepts. Undefined if there are no Java sources. */
export async function buildJava(project: Project, options: BuildOptions): Promise<BuiltMidlet | undefined> {
  const { path, folder, json } = project;
  const java = readJavaProject(path, json);
  if (java.sources.length === 0) return undefined;
  const sources = readSources(java, join(folder, 'midlet.json'));
  const target = await targetOf(project, options);
  const signatures = compilerSignatures(target);
  const libraries = readLibraries(java.libraries);
  const classPath = classesIn(new Map([...readLibraries(java.provided), ...libraries]));
  const all = [...sources, supportSource(target)];
  const { PATH = '', JAVA_HOME = '' } = process.env;
  const inputs = [
    PATH,
    JAVA_HOME,
    ...signatures,
    ...all.flatMap(({ path, text }) => [basename(path), text]),
    ...classPath.values(),
  ];
  // Starting a Java compiler takes most of a second.
  const compiled = await cached('java', `${resolve(path)} ${target?.id}`, inputs, () =>
    compileJava(path, all, stubsOf(signatures), classPath),
  ).catch((error: Error) => {
    for (const library of java.lostLibraries)
      error.message += `\nIts IDE names the library ${library}, which is not there. Name a copy among the "libraries" in midlet.json.`;
    throw error;
  });

  const hierarchy = new Hierarchy(new Map([...classPath, ...compiled]), signatures);
  const classes = lowerClasses(new Map([...classesIn(libraries), ...compiled]), hierarchy, {
    title: path,
    isRelease: options.isRelease,
  });
  const files = new Map([...libraries, ...readResources(java, folder, sources), ...classes]);
  const midlets = [...compiled.values()]
    .map((bytes) => readClassFile(bytes))
    .filter(
      ({ name, flags }) =>
        !(flags & ABSTRACT) &&
        hierarchy.ancestorsOf(name).some((each) => each === MIDLET || each === SPOTLET),
    )
    .map(({ name }) => dotted(name));
  const suite = suiteOf(
    attributesOf(project, files, entryOf(project, java.attributes, midlets), java.attributes),
    files,
    {
      sourcePaths: new Map(
        sources.map(({ path, text }) => [packagePathOf(text) + basename(path), resolve(path)]),
      ),
    },
  );
  const [{ className }] = suite.midlets;
  if (!files.has(`${className.replaceAll('.', '/')}.class`))
    throw new InputError(
      `${path}: its sources have no class ${className}. Name one of its midlets as the "entry" in midlet.json: ${midlets.join(', ')}`,
    );
  return { suite, sources: java.watched.map((each) => resolve(each)) };
}
