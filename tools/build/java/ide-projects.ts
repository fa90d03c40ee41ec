// What the project files of NetBeans and Eclipse say about a midlet. Paths are as they are written there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseProperties } from 'dot-properties';
import { SaxesParser } from 'saxes';
import { InputError } from '#kernel/input-error';
import { decodeText, latin1 } from '#suite/text';
import { readUserFile } from '#tools/node/files';
import type { Symbols } from './conditions';

export interface IdeProject {
  /** The files that were read. */
  readonly files: string[];
  readonly sources: string[];
  /** JARs and folders whose contents are packed with the midlet. */
  readonly libraries: string[];
  /** Patterns of paths under the sources that are left out, in Ant's notation. */
  readonly excludes: string[];
  readonly encoding?: string;
  readonly symbols: Symbols;
  /** Lines of the manifest. */
  readonly manifest?: string;
}

const MAX_REFERENCE_DEPTH = 8;
const MANIFEST_PARTS = ['others', 'midlets', 'apipermissions', 'pushregistry', 'manifest', 'jad'];

function readProperties(path: string): Map<string, string> {
  const text = existsSync(path) ? latin1(readUserFile(path)) : '';
  return new Map(Object.entries(parseProperties(text) as Record<string, string>));
}

/** The attributes of each element of an XML file, with the names and attributes of those round it. */
function readElements(
  path: string,
): { name: string; attributes: Record<string, string>; within: Record<string, string>[] }[] {
  const elements: ReturnType<typeof readElements> = [];
  if (!existsSync(path)) return elements;
  const open: Record<string, string>[] = [];
  const parser = new SaxesParser({ fileName: path, xmlns: false });
  parser.on('opentag', ({ name, attributes }) => {
    elements.push({ name, attributes, within: open.slice(-2) });
    open.push(attributes);
  });
  parser.on('closetag', () => open.pop());
  parser.on('error', ({ message }) => {
    throw new InputError(message);
  });
  parser.write(decodeText(readUserFile(path))).close();
  return elements;
}

/** The default configuration of a NetBeans Mobility project. */
function readNetBeans(folder: string): IdeProject | undefined {
  const path = join(folder, 'nbproject', 'project.properties');
  const properties = readProperties(path);
  if (!properties.has('src.dir')) return undefined;
  const valueOf = (key: string, depth = 0): string =>
    depth > MAX_REFERENCE_DEPTH
      ? ''
      : (properties.get(key) ?? '').replace(/\$\{([^}]*)\}/g, (whole, name) =>
          properties.has(name) ? valueOf(name, depth + 1) : whole,
        );
  const listOf = (key: string, separator: RegExp): string[] =>
    valueOf(key)
      .split(separator)
      .map((each) => each.trim())
      .filter(Boolean);
  const abilities = listOf('abilities', /,/).map((each) => each.split('='));
  const tests = valueOf('filter.exclude.tests') === 'true' ? ['**/*Test.java', '**/test'] : [];
  return {
    files: [path],
    sources: [valueOf('src.dir')],
    // A reference that is left names a library of the IDE's own.
    libraries: listOf('libs.classpath', /;|:(?![\\/])/).filter((each) => !each.includes('${')),
    excludes: [
      ...tests,
      ...['build.classes.excludes', 'filter.excludes', 'filter.more.excludes'].flatMap((key) =>
        listOf(key, /,/),
      ),
    ].filter((pattern) => pattern !== '**/*.java'),
    encoding: properties.get('javac.encoding'),
    symbols: new Map([
      ['DefaultConfiguration', ''],
      ['DebugLevel', valueOf('debug.level')],
      ...abilities.map(([name, value = '']) => [name, value] as const),
    ]),
    manifest: MANIFEST_PARTS.map((part) => valueOf(`manifest.${part}`)).join('\n'),
  };
}

/** The active configuration of an Eclipse project, with or without MTJ. */
function readEclipse(folder: string): IdeProject | undefined {
  const files = ['.classpath', '.mtj', '.settings/org.eclipse.core.resources.prefs'].map((name) =>
    join(folder, name),
  );
  const entries = readElements(files[0]).map(({ attributes }) => attributes);
  // A source that starts with a slash is another project of the workspace.
  const sources = entries.filter(({ kind, path }) => kind === 'src' && !path.startsWith('/'));
  if (sources.length === 0) return undefined;
  const symbols = readElements(files[1]).filter(
    ({ name, within }) => name === 'symbol' && within[0].active === 'true',
  );
  return {
    files,
    sources: sources.map(({ path }) => path),
    libraries: entries.filter(({ kind }) => kind === 'lib').map(({ path }) => path),
    excludes: sources.flatMap(({ excluding }) => excluding?.split('|') ?? []),
    encoding: readProperties(files[2]).get('encoding/<project>'),
    symbols: new Map(symbols.map(({ attributes: { name, value = '' } }) => [name, value])),
  };
}

export function readIdeProject(folder: string): IdeProject | undefined {
  return readNetBeans(folder) ?? readEclipse(folder);
}
