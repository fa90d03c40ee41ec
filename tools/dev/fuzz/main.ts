// `npm run fuzz -- [--count N] [--seed N] [--from N] [PATH...]`. The cases run in a worker, so that a hang can be ended.
import { parseArgs } from 'node:util';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { writeUserFile } from '#tools/node/files';
import { OWN_SAMPLES, caseAt, faultOf } from './cases';
import { samplesIn } from './samples';

/** Processor time decides, so that a busy machine fails no case. The wall clock catches one that only waits. */
const CASE_CPU_MS = 5000;
const CASE_WALL_MS = 120_000;
const CASE_MEGABYTES = 256;

interface Job {
  readonly paths: string[];
  readonly seed: number;
  readonly from: number;
  readonly end: number;
}

/** Before a case, its number. After one that failed, its number and the fault. */
interface Progress {
  readonly index: number;
  readonly fault?: string;
}

async function work({ paths, seed, from, end }: Job): Promise<void> {
  const samples = await samplesIn(paths);
  const peak = (): number => process.resourceUsage().maxRSS / 1024;
  for (let index = from; index < end; index++) {
    parentPort!.postMessage({ index });
    const before = peak();
    const fault = await faultOf(caseAt(samples, seed, index));
    if (fault !== null) parentPort!.postMessage({ index, fault });
    else if (peak() - before > CASE_MEGABYTES) parentPort!.postMessage({ index, fault: 'Too much memory' });
  }
}

/** Runs a worker until it is done, hangs or dies. Gives the number of the next case. */
async function supervise(job: Job, fail: (index: number, fault: string) => void): Promise<number> {
  const worker = new Worker(new URL(import.meta.url), { workerData: job });
  let current = job.from;
  let began: { cpu: NodeJS.CpuUsage; wall: number } | undefined;
  const watchdog = setInterval(() => {
    if (began === undefined) return;
    if (process.cpuUsage(began.cpu).user / 1000 < CASE_CPU_MS && Date.now() - began.wall < CASE_WALL_MS)
      return;
    began = undefined;
    fail(current, 'It hangs');
    void worker.terminate();
  }, 500);
  worker.on('message', ({ index, fault }: Progress) => {
    current = index;
    began = { cpu: process.cpuUsage(), wall: Date.now() };
    if (fault !== undefined) fail(index, fault);
  });
  worker.on('error', (error) => fail(current, String(error.stack)));
  await new Promise((resolve) => worker.on('exit', resolve));
  clearInterval(watchdog);
  return current + 1;
}

async function main(): Promise<void> {
  const number = (value: number) => ({ type: 'string', default: String(value) }) as const;
  const options = { count: number(10_000), seed: number(1), from: number(0) };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [count, seed, first] = [values.count, values.seed, values.from].map(Number);
  const paths = positionals.length > 0 ? positionals : OWN_SAMPLES;
  const samples = await samplesIn(paths);
  let failures = 0;
  const fail = (index: number, fault: string): void => {
    const { sample, bytes } = caseAt(samples, seed, index);
    writeUserFile(`softkey-results/fuzz/${seed}-${index}.${sample.kind}`, bytes);
    console.log(`Case ${index}, from ${sample.name}: ${fault.split('\n', 4).join('\n')}`);
    failures++;
  };
  const end = first + count;
  for (let from = first; from < end;) from = await supervise({ paths, seed, from, end }, fail);
  console.log(`${count} cases, ${failures} failed`);
  process.exitCode = failures === 0 ? 0 : 1;
}

await (isMainThread ? main() : work(workerData as Job));
