// Rebuilds the benchmarks' JARs, and the fixtures' with their expected output from real Java.
// Usage: npm run fixtures [NAME...]
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SUITES } from '../bench/scenes';
import { randomPrograms } from './random-program';
import { FIXTURES, LAUNCHER, Toolchain, filesIn, jarOf, midletAttributes, resourcesIn } from './toolchain';

const RANDOM_PROGRAMS = 10;

const toolchain = new Toolchain();

function sourceOf(name: string): string {
  if (name !== 'random') return join(FIXTURES, name, 'src');
  const source = toolchain.folder();
  writeFileSync(join(source, 'Main.java'), randomPrograms(1, RANDOM_PROGRAMS));
  return source;
}

/** A fixture with a `Main` is a program that real Java can run too. Any other brings its own `Launcher`. */
async function build(name: string): Promise<void> {
  const source = sourceOf(name);
  const isProgram = existsSync(join(source, 'Main.java'));
  const write = async (variant: string, classes: string): Promise<void> => {
    const jar = await jarOf(
      new Map([...filesIn(classes), ...resourcesIn(source)]),
      midletAttributes(name, 'Launcher'),
    );
    writeFileSync(join(FIXTURES, name, `${variant}.jar`), jar);
    if (isProgram)
      writeFileSync(join(FIXTURES, name, `${variant}.txt`), toolchain.runOnJava(classes, 'Main'));
  };
  if (!isProgram) return write('plain', toolchain.compile([source]));
  await write('plain', toolchain.compile([source, LAUNCHER]));
  // Its huge method overflows ProGuard's stack.
  if (name === 'random') return;
  // ProGuard renames what a program prints, and drops some checks, so Java runs this one again.
  await write(
    'obfuscated',
    toolchain.obfuscate(toolchain.compile([source, LAUNCHER], '1.4'), ['Launcher', 'Main']),
  );
}

async function buildBenchmark(): Promise<void> {
  for (const { name, midlet } of [...SUITES, { name: 'workloads', midlet: 'workloads.Launcher' }]) {
    const classes = filesIn(toolchain.compile([`tools/dev/bench/${name}`]));
    writeFileSync(`tools/dev/bench/${name}.jar`, await jarOf(classes, midletAttributes('Bench', midlet)));
  }
}

try {
  const chosen = process.argv.slice(2);
  for (const name of chosen.length > 0 ? chosen : [...readdirSync(FIXTURES), 'bench']) {
    if (name === 'bench') await buildBenchmark();
    else if (name !== basename(LAUNCHER)) await build(name);
  }
} finally {
  toolchain.close();
}
