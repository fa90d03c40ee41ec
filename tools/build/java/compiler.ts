// Runs the Java compiler of the user's machine.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { InputError } from '#kernel/input-error';
import { filesUnder } from '../resources';
import type { JavaSource } from './dialect';

type Files = ReadonlyMap<string, Uint8Array>;

interface Compiler {
  readonly command: string;
  readonly options: readonly string[];
}

/** A compiler's run is too short for the JVM's optimiser and its parallel collector to pay. */
const QUICK_JVM = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Duser.language=en',
  '-Dfile.encoding=UTF-8',
  '-Dstderr.encoding=UTF-8',
];
const JAVAC_OPTIONS = [
  ...QUICK_JVM.map((option) => `-J${option}`),
  '-Xlint:none',
  '-implicit:none',
  '-Xdiags:compact',
];
/** Annotation processors are off, because one in a library would run on the host. */
const COMMON_OPTIONS = [
  '-source',
  '1.8',
  '-target',
  '1.8',
  '-g',
  '-nowarn',
  '-proc:none',
  '-encoding',
  'UTF-8',
  '-d',
  'classes',
];
/** Both compilers print an error as `FILE:LINE: error: TEXT`, with the line and a caret below. */
const DIAGNOSTIC = /^(?:.*[\\/])?src[\\/](\d+)[\\/][^\n]*?\.java:(\d+): (?:error: )?/gm;
const MAX_ERRORS = 10;

const NO_COMPILER =
  'to build Java sources, install a JDK of version 8 or later, such as the package default-jdk on Debian or ' +
  'Eclipse Temurin elsewhere. Softkey looks for javac under JAVA_HOME, and then for javac and ecj on PATH.';

function compilers(): Compiler[] {
  const { JAVA_HOME } = process.env;
  return [
    ...(JAVA_HOME ? [{ command: join(JAVA_HOME, 'bin', 'javac'), options: JAVAC_OPTIONS }] : []),
    { command: 'javac', options: JAVAC_OPTIONS },
    { command: 'ecj', options: ['-Xemacs'] },
  ];
}

/** What the compiler printed if it failed, '' if it passed, and null if it is not installed. */
function run({ command, options }: Compiler, cwd: string, words: readonly string[]): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(
      command,
      [...options, ...COMMON_OPTIONS, ...words],
      { cwd, maxBuffer: 1 << 26 },
      (error, stdout, stderr) =>
        resolve(error === null ? '' : error.code === 'ENOENT' ? null : stderr + stdout || error.message),
    );
  });
}

/** The first errors, each under the user's own file. */
function describe(output: string, sources: readonly JavaSource[], title: string): string {
  const starts = [...output.matchAll(DIAGNOSTIC)].map(({ index }) => index);
  if (starts.length === 0) return `${title}: the Java compiler failed: ${output.trim()}`;
  const shown = output
    .slice(starts[0], starts[MAX_ERRORS])
    .replace(/^(\d+ (errors?|problems?)|Note: ).*$/gm, '')
    .trimEnd();
  const more = starts.length > MAX_ERRORS ? `\nand ${starts.length - MAX_ERRORS} more errors` : '';
  return shown.replace(DIAGNOSTIC, (_, index, line) => `${sources[index].path}:${line}: `) + more;
}

function write(path: string, data: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
}

/** Compiles sources against a platform's classes and some libraries', and gives the class files by path. */
export async function compileJava(
  title: string,
  sources: readonly JavaSource[],
  platform: Files,
  libraries: Files,
): Promise<Map<string, Uint8Array>> {
  const stage = mkdtempSync(join(tmpdir(), 'softkey-java-'));
  try {
    const names = sources.map(({ path }, index) => `src/${index}/${basename(path)}`);
    for (const [index, name] of names.entries()) write(join(stage, name), sources[index].text);
    write(join(stage, 'sources'), names.map((name) => JSON.stringify(name)).join('\n'));
    for (const [name, files] of Object.entries({ platform, libraries }))
      write(join(stage, `${name}.jar`), zipSync(Object.fromEntries(files), { level: 0 }));
    mkdirSync(join(stage, 'classes'));
    // A library may supply classes of the platform's own packages, so both are on the boot path.
    const words = [
      '-bootclasspath',
      ['platform.jar', 'libraries.jar'].join(delimiter),
      '-extdirs',
      'classes',
      '-classpath',
      'classes',
      '@sources',
    ];
    for (const compiler of compilers()) {
      const output = await run(compiler, stage, words);
      if (output === '') return filesUnder(join(stage, 'classes'));
      if (output !== null) throw new InputError(describe(output, sources, title));
    }
    throw new InputError(`${title}: ${NO_COMPILER}`);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
