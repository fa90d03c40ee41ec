// Times the built Softkey and plain `java` back to back on code that draws nothing: npm run bench-java -- --help
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { attributeLines, midletAttributes } from '../java/toolchain';
import { type Measurement, measure } from './measure';

/** The rounds of each workload, which take HotSpot about a second. The compiler may be tuned to these. */
const TUNED = {
  StackMachine: 1500,
  Huffman: 1000,
  Reversi: 5000,
  Rays: 5000,
  Hashing: 12_000,
  Entities: 200_000,
  Words: 5000,
  Faults: 30_000,
  Layout: 60_000,
  Latin: 12_000,
  Sponge: 60_000,
  Springs: 130_000,
  Flock: 50_000,
};
/** These give the published figure. Do not profile them: one that has guided a change belongs above. */
const HELD_OUT = {
  Console: 12_000,
  Lzw: 4000,
  Sudoku: 6000,
  Mesh: 100_000,
  Digest: 35_000,
  Widgets: 150_000,
  Json: 120_000,
  Raycaster: 20_000,
  Scores: 5000,
};
const ROUNDS: Readonly<Record<string, number>> = { ...TUNED, ...HELD_OUT };

const FOLDER = resolve('.cache/bench');
const JAR = resolve(FOLDER, 'workloads.jar');

function writeJad(name: string): string {
  const path = resolve(FOLDER, `${name}.jad`);
  const bundle = { 'MIDlet-Jar-URL': 'workloads.jar', 'MIDlet-Jar-Size': statSync(JAR).size };
  const workload = { Workload: name, Rounds: ROUNDS[name] };
  writeFileSync(
    path,
    attributeLines({ ...midletAttributes('Bench', 'workloads.Launcher'), ...bundle, ...workload }),
  );
  return path;
}

/** The fastest run of Softkey and of `java`, by the chosen clock. They take turns, to share any noise. */
function race(name: string, runs: number, clock: 'wall' | 'cpu'): Measurement[] {
  const java = ['-cp', JAR, 'workloads.Workload', name, `${ROUNDS[name]}`];
  const expected = execFileSync('java', java, { encoding: 'utf8' }).trim();
  const commands = [
    `'${process.execPath}' dist/softkey.cjs run '${writeJad(name)}' --headless --device nokia-6300 --for 24h`,
    `java '${java.join("' '")}'`,
  ];
  const rounds = Array.from({ length: runs }, () => commands.map((command) => measure(command, expected)));
  if (rounds.flat().includes(null)) throw new Error(`${name} did not print "${expected}"`);
  return commands.map(
    (_, index) => rounds.map((round) => round[index]!).sort((a, b) => a[clock] - b[clock])[0],
  );
}

function bench(names: readonly string[], options: { heldOut?: true; cpu?: true; runs: string }): void {
  mkdirSync(FOLDER, { recursive: true });
  copyFileSync('tools/dev/bench/workloads.jar', JAR);
  const clock = options.cpu ? 'cpu' : 'wall';
  console.log(
    "| Workload | Softkey, s | `java`, s | Share of HotSpot's speed | Softkey's peak MiB |\n| --- | --- | --- | --- | --- |",
  );
  const shares = (names.length > 0 ? names : Object.keys(options.heldOut ? HELD_OUT : TUNED)).map((name) => {
    const [own, java] = race(name, Number(options.runs), clock);
    const figures = [own[clock], java[clock], java[clock] / own[clock]].map((each) => each.toFixed(2));
    console.log(`| ${[name, ...figures, own.peakMiB.toFixed(0)].join(' | ')} |`);
    return java[clock] / own[clock];
  });
  const mean = shares.reduce((product, share) => product * share) ** (1 / shares.length);
  console.log(`\nGeometric mean: ${mean.toFixed(2)}`);
}

new Command('npm run bench-java --')
  .addArgument(
    new Argument('[workloads...]', 'by default, those that may be tuned to').choices(Object.keys(ROUNDS)),
  )
  .option('--held-out', 'run those that give the published figure')
  .option('--cpu', 'compare CPU time in place of wall time, as on a busy machine')
  .option('--runs <N>', 'how often each runs each workload', '3')
  .action(bench)
  .parse();
