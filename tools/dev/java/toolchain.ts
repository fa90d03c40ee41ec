import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import JSZip from 'jszip';
import { APIS } from '#api/catalog';
import { stubsOf } from '#tools/build/java/stubs';
import { writeUserFile } from '#tools/node/files';

/** A fixed date, so that the same sources give the same JAR. */
const ZIP_DATE = new Date(Date.UTC(2007, 0, 1));
const SOURCE = /\.(java|j)$/;

export const FIXTURES = 'test/fixtures/java';
/** The MIDlet that runs a program's `Main`. */
export const LAUNCHER = `${FIXTURES}/launcher`;

export type Files = Map<string, Uint8Array>;

/** The files under a folder, by their paths within it. */
export function filesIn(folder: string): Files {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return new Map(paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path)]));
}

function run(command: string, ...parameters: string[]): string {
  return execFileSync(command, parameters, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: 1 << 28,
  });
}

export function attributeLines(attributes: Readonly<Record<string, string | number>>): string {
  return Object.entries(attributes)
    .map(([key, value]) => `${key}: ${value}\r\n`)
    .join('');
}

export function midletAttributes(name: string, mainClass: string): Record<string, string> {
  return {
    'MIDlet-1': `${name}, , ${mainClass}`,
    'MIDlet-Name': name,
    'MIDlet-Vendor': 'Softkey',
    'MIDlet-Version': '1.0.0',
    'MicroEdition-Configuration': 'CLDC-1.1',
    'MicroEdition-Profile': 'MIDP-2.0',
  };
}

export function jarOf(files: Files, attributes: Readonly<Record<string, string>>): Promise<Uint8Array> {
  const zip = new JSZip();
  const options = { date: ZIP_DATE, createFolders: false };
  zip.file('META-INF/MANIFEST.MF', attributeLines({ 'Manifest-Version': '1.0', ...attributes }), options);
  for (const [name, bytes] of files) zip.file(name, bytes, options);
  return zip.generateAsync({ type: 'uint8array', compression: 'DEFLATE' });
}

/** A temporary folder in which `ecj`, `jasmin`, `proguard` and `java` work. Each step gives a folder of classes. */
export class Toolchain {
  readonly #root = mkdtempSync(join(tmpdir(), 'softkey-java-'));
  readonly #stubs = this.folder();

  constructor() {
    // The classes and members of MIDP 1.0 all stand in the list of 2.0.
    const lists = APIS.filter(({ title }) => title !== 'MIDP 1.0').map(({ signatures }) => signatures);
    for (const [name, bytes] of stubsOf(lists)) writeUserFile(join(this.#stubs, name), bytes);
  }

  folder(): string {
    return mkdtempSync(join(this.#root, 'step-'));
  }

  /** Compiles the `.j` and `.java` files under some folders against the phone's API. Target 1.1 uses `jsr`. */
  compile(sources: readonly string[], target: '1.1' | '1.4' = '1.1'): string {
    const classes = this.folder();
    const paths = sources.flatMap((source) => [...filesIn(source).keys()].map((name) => join(source, name)));
    const assembly = paths.filter((path) => path.endsWith('.j'));
    if (assembly.length > 0) run('jasmin', '-d', classes, ...assembly);
    const options = ['-source', '1.3', '-target', target, '-nowarn', '-encoding', 'UTF-8'];
    if (target === '1.4') options.push('-inlineJSR');
    const java = paths.filter((path) => path.endsWith('.java'));
    run('ecj', ...options, '-bootclasspath', this.#stubs, '-classpath', classes, '-d', classes, ...java);
    return classes;
  }

  /** Optimises, renames and preverifies as a commercial game's build did. `kept` classes keep their names. */
  obfuscate(classes: string, kept: readonly string[]): string {
    const output = this.folder();
    const configuration = join(this.folder(), 'rules.pro');
    const rules = [
      `-injars '${classes}' -outjars '${output}' -libraryjars '${this.#stubs}'`,
      "-microedition -overloadaggressively -repackageclasses '' -allowaccessmodification",
      '-dontnote -dontwarn -optimizations !class/merging/*',
      ...kept.map(
        (name) => `-keep class ${name} { public <init>(); public static void main(java.lang.String[]); }`,
      ),
    ];
    writeFileSync(configuration, rules.join('\n'));
    run('proguard', `@${configuration}`);
    return output;
  }

  /** What real Java prints when it runs a class's `main`. */
  runOnJava(classes: string, mainClass: string): string {
    return run(
      'java',
      '-Xshare:auto',
      '-XX:TieredStopAtLevel=1',
      '-Dfile.encoding=UTF-8',
      '-cp',
      classes,
      mainClass,
    );
  }

  close(): void {
    rmSync(this.#root, { recursive: true });
  }
}

/** The files under a folder of sources that go into the JAR as they are. */
export function resourcesIn(folder: string): Files {
  return new Map([...filesIn(folder)].filter(([name]) => !SOURCE.test(name)));
}
