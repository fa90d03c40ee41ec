import { spawnSync } from 'node:child_process';

const TIMEOUT_MS = 120_000;

export interface Measurement {
  /** Seconds for the whole process. */
  readonly wall: number;
  readonly cpu: number;
  readonly peakMiB: number;
}

/** Runs a shell command under GNU `time`. Gives null unless it prints the line `expected`. */
export function measure(command: string, expected: string): Measurement | null {
  // Where it is set, Node spends 60 ms reading certificates before it runs anything.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const started = performance.now();
  const { stdout, stderr, error } = spawnSync('time', ['-f', '%U %S %M', 'sh', '-c', `exec ${command}`], {
    env,
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  const wall = (performance.now() - started) / 1000;
  if (stdout === null) throw new Error('The benchmark needs GNU time on the PATH', { cause: error });
  if (!stdout.split(/\r?\n/).includes(expected)) return null;
  const [user, system, peakKiB] = stderr.trimEnd().split('\n').at(-1)!.split(' ').map(Number);
  return { wall, cpu: user + system, peakMiB: peakKiB / 1024 };
}
