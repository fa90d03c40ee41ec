// Plants faults in games, one to a copy, and measures the CPU time in which the monkey finds each. Linux only.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

interface Fault {
  readonly name: string;
  /** A folder of TypeScript or Java, by its path from the list. */
  readonly midlet: string;
  readonly device?: string;
  /** The game throws if `when` holds just after the text `after` in `file`. */
  readonly file: string;
  readonly after: string;
  readonly when: string;
  /** Whether the fault is kept aside while the monkey is tuned. */
  readonly heldOut: boolean;
}

interface Outcome {
  /** The CPU seconds until the monkey found a fault, and its first line. */
  readonly found: { seconds: number; problem: string } | null;
  readonly steps: string;
}

const CLI = 'dist/softkey.cjs';
const FOLDER = '.cache/planted';
const TICKS_PER_SECOND = 100;
const POLL_MS = 50;

const { values: options } = parseArgs({
  options: {
    faults: { type: 'string', default: 'tools/dev/bench/monkey/faults.json' },
    cli: { type: 'string', default: CLI },
    only: { type: 'string', default: '' },
    set: { type: 'string', default: 'all' },
    seed: { type: 'string', default: '1' },
    seconds: { type: 'string', default: '10' },
    'shrink-seconds': { type: 'string', default: '60' },
  },
});

function plant({ name, midlet, file, after, when }: Fault): string {
  const copy = join(FOLDER, 'sources', name);
  const jar = join(FOLDER, `${name}.jar`);
  if (existsSync(jar)) return jar;
  rmSync(copy, { recursive: true, force: true });
  cpSync(resolve(dirname(options.faults), midlet), copy, { recursive: true });
  const parts = readFileSync(join(copy, file), 'latin1').split(after);
  if (parts.length !== 2) throw new Error(`${name}: ${file} must hold ${JSON.stringify(after)} once`);
  const fault = ` if (${when}) throw new Error("planted");`;
  writeFileSync(join(copy, file), parts.join(after + fault), 'latin1');
  execFileSync(process.execPath, [CLI, 'pack', copy, '--out', join(copy, 'packed')], { stdio: 'pipe' });
  const packed = readdirSync(join(copy, 'packed')).find((each) => each.endsWith('.jar'))!;
  cpSync(join(copy, 'packed', packed), jar);
  return jar;
}

/** User and system time, over all the threads of a process and of its children, in which scripts run. */
function cpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  const own = (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
  return children.reduce((sum, child) => sum + cpuSeconds(Number(child)), own);
}

function hunt(fault: Fault): Promise<Outcome> {
  const device = fault.device === undefined ? [] : ['--device', fault.device];
  const words = [options.cli, 'monkey', plant(fault), '--for', '1000h', '--seed', options.seed, ...device];
  const child = spawn(process.execPath, words);
  let [found, seconds, printed]: [Outcome['found'], number, string] = [null, 0, ''];
  const watch = setInterval(() => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    try {
      seconds = Math.max(seconds, cpuSeconds(child.pid!));
    } catch (error) {
      // A process has just ended.
      if (!['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) throw error;
    }
    const limit = found ? found.seconds + Number(options['shrink-seconds']) : Number(options.seconds);
    if (seconds >= limit) child.kill('SIGKILL');
  }, POLL_MS);
  const read = (data: Buffer): void => {
    printed += String(data);
    const problem = /(.*)\nShrinking/.exec(printed)?.[1];
    if (problem !== undefined) found ??= { seconds, problem };
  };
  child.stdout.on('data', read);
  child.stderr.on('data', read);
  return new Promise((done, fail) =>
    child.on('close', (status) => {
      clearInterval(watch);
      if (status !== null && found === null) fail(new Error(printed));
      else done({ found, steps: /shrinks to (\d+ steps?)/.exec(printed)?.[1] ?? 'not shrunk in time' });
    }),
  );
}

const faults = (JSON.parse(readFileSync(options.faults, 'utf8')) as Fault[]).filter(
  ({ name, heldOut }) =>
    new RegExp(options.only).test(name) && ['all', heldOut ? 'held-out' : 'tuning'].includes(options.set),
);
let count = 0;
for (const fault of faults) {
  const { found, steps } = await hunt(fault);
  const isPlanted = found?.problem.includes('planted') ?? false;
  if (isPlanted) count++;
  const result = found && `${found.seconds.toFixed(1)} s, ${isPlanted ? steps : `another: ${found.problem}`}`;
  console.log(`${fault.name.padEnd(32)}${(fault.heldOut ? 'held out' : '').padEnd(10)}${result ?? 'missed'}`);
}
console.log(`${count} of ${faults.length} found in ${options.seconds} s of CPU time each`);
