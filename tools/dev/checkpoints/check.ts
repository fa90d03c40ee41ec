// Plays every JAR under a folder with random keys, and tries a checkpoint at many moments. Five of them are restored
// in a new process, and must go on as the run did. Usage: npm run check-checkpoints FOLDER [SECONDS [EVERY_NTH_JAR]]
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync } from 'node:zlib';
import { type Checkpoint, NotCapturable, capture, restore, tryCapture } from '#driver/checkpoints/checkpoint';
import { keysOf } from '#driver/monkey/styles';
import type { TimedInput } from '#driver/session/input';
import { Session } from '#driver/session/session';
import { InputError, SeededRandom } from '#kernel';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { ObservedRun } from './observed-run';
import { threadTime } from './thread-time';

const RESTORED = 5;
/** For so many moments, each about 250 ms after the last, a restored run is compared with the first. */
const MOMENTS_COMPARED = 16;

interface Trial {
  readonly checkpoint: Checkpoint;
  readonly until: number;
  readonly expected: readonly string[];
}

interface Job {
  readonly path: string;
  readonly log: readonly TimedInput[];
  readonly trials: readonly Trial[];
}

interface Outcome {
  readonly ms: number;
  readonly captureMs: number;
  readonly difference?: string;
}

const figures = {
  'capture, ms': [],
  'first capture in a process, ms': [],
  'deflated size, KB': [],
  'first restore in a process, ms': [],
  'later restores, ms': [],
  'longest gap, ms': [],
} as Record<string, { value: number; name: string }[]>;
const counts = { moments: 0, refused: 0, alike: 0, different: 0 };

function note(title: string, value: number, path: string): void {
  figures[title].push({ value, name: basename(path) });
}

function stopwatch(): () => number {
  const start = threadTime();
  return () => threadTime() - start;
}

async function restoreAll({ path, log, trials }: Job): Promise<Outcome[]> {
  const phone = await setUp(await loadMidlet(path), {});
  const outcomes: Outcome[] = [];
  for (const { checkpoint, until, expected } of trials) {
    const run = new ObservedRun([phone]);
    const elapsed = stopwatch();
    const session = run.watch(await restore(run.setup, checkpoint, log));
    const [handset] = session.handsets;
    let ms: number | undefined;
    const { frames } = handset;
    const restoredIn = elapsed();
    handset.onFrame.add(() => (ms ??= elapsed()));
    await session.replay(
      log.filter(({ time }) => time < until),
      until,
    );
    run.noteState(session);
    const at = expected.findIndex((line, index) => line !== run.lines[index]);
    const difference =
      at < 0
        ? undefined
        : `from ${checkpoint.time} ms, frame ${frames}: ${run.lines[at]}, not ${expected[at]}`;
    const capturing = stopwatch();
    tryCapture(session);
    outcomes.push({ ms: ms ?? restoredIn, captureMs: capturing(), difference });
  }
  return outcomes;
}

async function play(path: string, span: number): Promise<Job> {
  const phone = await setUp(await loadMidlet(path), {});
  const run = new ObservedRun([phone]);
  const session = run.watch(await Session.start(run.setup));
  const [handset] = session.handsets;
  const [random, keys] = [new SeededRandom(span), keysOf(phone.profile)];
  const moments: { time: number; line: number; checkpoint: Checkpoint | null; state: string[] }[] = [];
  const obstacles = new Set<string>();
  let [key, lastTaken, gap] = [keys[0], 0, 0];
  while (session.now < span) {
    if (handset.phone.stopped) handset.input('relaunch');
    handset.input(moments.length % 2 ? { up: key } : { down: (key = keys[random.below(keys.length)]) });
    await session.advance(1 + random.below(500));
    let checkpoint: Checkpoint | null = null;
    const elapsed = stopwatch();
    try {
      checkpoint = capture(session);
      note('capture, ms', elapsed(), path);
    } catch (error) {
      if (!(error instanceof NotCapturable)) throw error;
      obstacles.add(error.message);
      counts.refused++;
    }
    gap = Math.max(gap, session.now - lastTaken);
    if (checkpoint !== null || handset.frames === 0) lastTaken = session.now;
    const line = run.lines.length;
    run.noteState(session);
    moments.push({ time: session.now, line, checkpoint, state: run.lines.splice(line) });
  }
  counts.moments += moments.length;
  note('longest gap, ms', gap, path);
  for (const obstacle of obstacles) console.error(`${path}: ${obstacle}`);
  const taken = moments.slice(0, -1).filter(({ checkpoint }) => checkpoint !== null);
  const trials = Array.from({ length: Math.min(RESTORED, taken.length) }, () => {
    const [from] = taken.splice(random.below(taken.length), 1);
    const to = moments.at(moments.indexOf(from) + MOMENTS_COMPARED) ?? moments.at(-1)!;
    note('deflated size, KB', deflateRawSync(serialize(from.checkpoint)).length / 1024, path);
    return {
      checkpoint: from.checkpoint!,
      until: to.time,
      expected: [...run.lines.slice(from.line, to.line), ...to.state],
    };
  });
  return { path, log: session.log, trials };
}

async function checkFolder(folder: string, seconds = '15', stride = '1'): Promise<void> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.jar'),
  );
  for (const name of names.sort().filter((_, index) => index % Number(stride) === 0)) {
    const [jar, jad] = [join(folder, name), join(folder, name.replace(/r$/, 'd'))];
    try {
      const input = serialize(await play(existsSync(jad) ? jad : jar, Number(seconds) * 1000));
      const outcomes: Outcome[] = JSON.parse(
        execFileSync(process.execPath, [fileURLToPath(import.meta.url)], { input, encoding: 'utf8' }),
      );
      outcomes.forEach(({ ms, captureMs }, at) => {
        note(at === 0 ? 'first restore in a process, ms' : 'later restores, ms', ms, jar);
        if (at === 0) note('first capture in a process, ms', captureMs, jar);
      });
      const { difference } = outcomes.find((each) => each.difference) ?? {};
      if (difference !== undefined) throw new Error(difference);
      counts.alike++;
    } catch (error) {
      if (!(error instanceof InputError))
        console.error(`${++counts.different}. ${jar}: ${String(error).slice(0, 1500)}`);
    }
  }
  for (const [title, all] of Object.entries(figures)) {
    all.sort((a, b) => a.value - b.value);
    const at = (share: number): string => all[Math.ceil(share * all.length) - 1].value.toFixed(1);
    const worst = [...new Set(all.map(({ name }) => name).reverse())].slice(0, 3).join(', ');
    if (all.length > 0)
      console.log(`${title}: median ${at(0.5)}, 95% ${at(0.95)}, 99% ${at(0.99)}, most ${at(1)} (${worst})`);
  }
  console.log(`${counts.refused} of ${counts.moments} moments could not be captured`);
  console.log(`${counts.alike} JARs went on alike, and ${counts.different} did not`);
  process.exitCode = counts.different > 0 ? 1 : 0;
}

const [folder, ...options] = process.argv.slice(2);
if (folder === undefined)
  console.log(JSON.stringify(await restoreAll(deserialize(await buffer(process.stdin)))));
else await checkFolder(folder, ...options);
