// Where a Java project keeps its parts: as midlet.json says, else as its IDE says, else by convention.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import picomatch from 'picomatch';
import { InputError } from '#kernel/input-error';
import { parseAttributes } from '#suite/attributes';
import { isAboutJar } from '#suite/suite';
import { latin1 } from '#suite/text';
import { readUserFile } from '#tools/node/files';
import type { MidletJson } from '../midlet-json';
import { namesUnder } from '../resources';
import type { Symbols } from './conditions';
import { readIdeProject } from './ide-projects';
import { preprocess } from './preprocessor';

export interface JavaProject {
  /** The paths of its `.java` files. */
  readonly sources: string[];
  /** The path of each resource, by its name in the JAR. */
  readonly resources: Map<string, string>;
  /** JARs and folders whose contents are packed with the midlet. */
  readonly libraries: string[];
  /** Those that its IDE names and that are not there, as when they lie on its author's machine. */
  readonly lostLibraries: string[];
  /** JARs and folders that it is only compiled against. */
  readonly provided: string[];
  readonly encoding: string;
  readonly symbols: Symbols;
  /** What its manifest, its JAD or its IDE states. */
  readonly attributes: Map<string, string>;
  /** The files and folders whose change calls for a new build. */
  readonly watched: string[];
}

const SOURCE_FOLDERS = ['src/main/java', 'src', 'source/src'];
const RESOURCE_FOLDERS = ['res', 'src/main/resources'];
/** In order of precedence. The Wireless Toolkit keeps its two in `bin`. */
const DESCRIPTORS: readonly (readonly [folder: string, name: RegExp])[] = [
  ['.', /^(manifest\.mf|Application Descriptor)$/i],
  ...['META-INF', 'res/META-INF', 'src/META-INF', 'src', 'bin'].map(
    (folder) => [folder, /^manifest\.mf$/i] as const,
  ),
  ...['.', 'bin'].map((folder) => [folder, /\.jad$/i] as const),
];

/** What is never a resource: code, descriptors, documentation of packages, and signing keys. */
const NO_RESOURCE =
  /\.(java|class|jad|pem|key|ks|jks|p12|pfx|keystore)$|(^|\/)(manifest\.mf|package\.html)$/i;
/** What else stands beside sources that have no folder of their own. */
const BESIDE_SOURCES = {
  folders:
    /^(bin|build|classes|deployed|dist|docs?|flows|libs?|nbproject|out|res|site|target|tests?|tmp\w*)$|(^|\/)(node_modules|screenshots|softkey-results)$/i,
  files:
    /\.(jar|tgz|md|sh|bat|flow\.ya?ml)$|^(midlet\.json|package(-lock)?\.json|build\.xml|pom\.xml|Makefile|LICENSE|Application Descriptor)$/i,
};

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** A path from a project file, which may have been written on Windows. */
function placed(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path.replaceAll('\\', '/'));
}

function readAttributes(paths: readonly string[], stated: string, symbols: Symbols): Map<string, string> {
  const read = (path: string): Map<string, string> => {
    // A character for each byte, because the parser decodes the text itself.
    const text = latin1(readUserFile(path));
    return parseAttributes(Buffer.from(preprocess(text, symbols, path), 'latin1'), path);
  };
  const lists = [parseAttributes(Buffer.from(stated), 'project.properties'), ...paths.map(read)];
  const attributes = new Map<string, string>();
  for (const [name, value] of lists.flatMap((list) => [...list])) {
    if (!isAboutJar(name) && !attributes.has(name)) attributes.set(name, value);
  }
  return attributes;
}

/** The project of a folder, or of one `.java` file. It has no sources if the folder holds no Java. */
export function readJavaProject(path: string, json: MidletJson): JavaProject {
  const folder = isFolder(path) ? path : dirname(path);
  const ide = folder === path ? readIdeProject(folder) : undefined;
  const watched = [...(ide?.files ?? [])];
  const named = (key: 'sources' | 'resources' | 'libraries' | 'provided'): string[] | undefined =>
    json[key]?.map((each) => {
      if (existsSync(placed(folder, each))) return placed(folder, each);
      throw new InputError(`${join(folder, 'midlet.json')}: ${each}, among its "${key}", does not exist`);
    });
  const existing = (paths: readonly string[]): string[] =>
    paths.map((each) => placed(folder, each)).filter(existsSync);

  const isExcluded = picomatch((ide?.excludes ?? []).map((pattern) => pattern.replace(/\/$/, '')));
  const namesIn = (root: string): string[] => {
    const isBeside = (name: string, isInner: boolean): boolean =>
      join(root, '.') === join(folder, '.') && BESIDE_SOURCES[isInner ? 'folders' : 'files'].test(name);
    return namesUnder(root, {
      skips: (name, isInner) => isBeside(name, isInner) || isExcluded(name),
      visited: watched,
    });
  };
  const roots =
    folder !== path
      ? []
      : (named('sources') ?? (ide ? existing(ide.sources) : [existing(SOURCE_FOLDERS)[0] ?? folder]));
  const found = [...roots, ...(named('resources') ?? existing(RESOURCE_FOLDERS))].flatMap((root) =>
    isFolder(root)
      ? namesIn(root).map((name) => ({ root, name, path: join(root, name) }))
      : [{ root, name: basename(root), path: root }],
  );
  const sources = found
    .filter(({ root, name }) => roots.includes(root) && name.endsWith('.java'))
    .map((each) => each.path);

  const symbols: Symbols = new Map(ide?.symbols);
  for (const [name, value] of Object.entries(json.symbols ?? {})) {
    if (value === false) symbols.delete(name);
    else symbols.set(name, value === true ? '' : String(value));
  }
  const descriptors = (folder === path ? DESCRIPTORS : []).flatMap(([inner, pattern]) => {
    const names = isFolder(join(folder, inner)) ? readdirSync(join(folder, inner)).sort() : [];
    return names
      .filter((name) => pattern.test(name))
      .slice(0, 1)
      .map((name) => join(folder, inner, name));
  });
  const bundled = ['lib', 'libs'].flatMap((inner) =>
    namesUnder(join(folder, inner))
      .filter((name) => /\.(jar|zip)$/i.test(name))
      .map((name) => join(folder, inner, name)),
  );
  const libraries = named('libraries') ?? (ide ? existing(ide.libraries) : bundled);
  const provided = named('provided') ?? [];
  return {
    sources: folder === path ? [...new Set(sources)] : [path],
    resources: new Map(
      found.filter(({ name }) => !NO_RESOURCE.test(name)).map((each) => [each.name.normalize(), each.path]),
    ),
    libraries,
    lostLibraries: json.libraries
      ? []
      : (ide?.libraries ?? []).filter((each) => existing([each]).length === 0),
    provided,
    encoding: json.encoding ?? ide?.encoding ?? 'UTF-8',
    symbols,
    attributes: readAttributes(descriptors, ide?.manifest ?? '', symbols),
    watched: [...watched, ...descriptors, ...libraries, ...provided, ...(folder === path ? [] : [path])],
  };
}
