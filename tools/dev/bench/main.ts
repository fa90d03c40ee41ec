// Times the built Softkey on the scenes, back to back with any other emulators: npm run bench -- --help
import { copyFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { attributeLines, midletAttributes } from '../java/toolchain';
import { type Measurement, measure } from './measure';
import { SCENES, SUITES } from './scenes';

const FOLDER = resolve('.cache/bench');
const SOFTKEY = `'${process.execPath}' dist/softkey.cjs run {jad} --headless --device nokia-6300 --for 24h`;

type Emulator = readonly [name: string, command: string];

function addPeer(text: string, peers: readonly Emulator[] = []): Emulator[] {
  const parts = /^([^=]+)=(.+)$/s.exec(text);
  if (parts === null) throw new InvalidArgumentError('Write NAME=COMMAND.');
  return [...peers, [parts[1], parts[2]]];
}

function parseRuns(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Write a whole number from 1 up.');
  return Number(text);
}

function writeBundle(scene: string): { jad: string; jar: string } {
  const { name, midlet } = SCENES[scene].suite ?? SUITES[0];
  const jad = resolve(FOLDER, `${scene}.jad`);
  const jar = resolve(FOLDER, `${name}.jar`);
  copyFileSync(`tools/dev/bench/${name}.jar`, jar);
  const bundle = { 'MIDlet-Jar-URL': `${name}.jar`, 'MIDlet-Jar-Size': statSync(jar).size };
  writeFileSync(
    jad,
    attributeLines({ ...midletAttributes('Bench', midlet), ...bundle, 'Bench-Scene': scene }),
  );
  return { jad, jar };
}

/** Each emulator's fastest run, or null if one gave the wrong checksum. They take turns, to share any noise. */
function race(scene: string, emulators: readonly Emulator[], runs: number): (Measurement | null)[] {
  const { jad, jar } = writeBundle(scene);
  const expected = `done ${scene} ${SCENES[scene].frames} ${SCENES[scene].checksum ?? ''}`.trim();
  const commands = emulators.map(([, command]) =>
    command.replaceAll('{jad}', `'${jad}'`).replaceAll('{jar}', `'${jar}'`),
  );
  const rounds = Array.from({ length: runs }, () => commands.map((command) => measure(command, expected)));
  return commands.map((_, index) =>
    rounds.map((round) => round[index]).reduce((a, b) => a && b && (a.wall <= b.wall ? a : b)),
  );
}

function cellOf(result: Measurement | null): string {
  return result
    ? `${result.wall.toFixed(3)} / ${result.cpu.toFixed(2)} / ${result.peakMiB.toFixed(0)}`
    : 'fails';
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function bench(
  scenes: readonly string[],
  { peer: peers = [], runs }: { peer?: Emulator[]; runs: number },
): void {
  mkdirSync(FOLDER, { recursive: true });
  const emulators: Emulator[] = [['Softkey', SOFTKEY], ...peers];
  const heading = ['Scene', ...emulators.map(([name]) => name), 'Times the fastest peer'];
  console.log(`Wall seconds / CPU seconds / peak MiB, for the fastest of ${runs} whole processes.\n`);
  printRow(heading);
  printRow(heading.map(() => '---'));
  for (const scene of scenes.length > 0 ? scenes : Object.keys(SCENES)) {
    const [own, ...others] = race(scene, emulators, runs);
    const best = Math.min(...others.map((result) => result?.wall ?? Infinity));
    printRow([
      scene,
      ...[own, ...others].map(cellOf),
      own && best < Infinity ? (best / own.wall).toFixed(2) : '-',
    ]);
    if (own === null) process.exitCode = 1;
  }
}

new Command('npm run bench --')
  .addArgument(new Argument('[scenes...]', 'by default, all').choices(Object.keys(SCENES)))
  .option(
    '--peer <NAME=COMMAND>',
    'another emulator; {jad} and {jar} stand for the midlet; may be repeated',
    addPeer,
  )
  .option('--runs <N>', 'how often each runs each scene', parseRuns, 3)
  .action(bench)
  .parse();
