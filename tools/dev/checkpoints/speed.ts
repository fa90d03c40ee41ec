// Compares the speed of restored runs with that of runs which were never stopped, each in a process of its own.
// Usage: node tools/dev/run.js tools/dev/checkpoints/speed.ts MIDLET...
import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { type Checkpoint, capture, restore } from '#driver/checkpoints/checkpoint';
import { keysOf } from '#driver/monkey/styles';
import { Session } from '#driver/session/session';
import { SeededRandom } from '#kernel';
import { nodeHost } from '#tools/node/node-host';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';

const [CAPTURED_AT, WARM_AT, END] = [20_000, 120_000, 300_000];
const KEY_MS = 250;

async function open(path: string, checkpoint: Checkpoint | null): Promise<Session> {
  const setup = {
    phones: [{ ...(await setUp(await loadMidlet(path), {})), host: nodeHost({ print() {} }) }],
  };
  return checkpoint ? restore(setup, checkpoint, []) : Session.start(setup);
}

/** Presses keys that depend on the time alone, and gives the CPU time that it took, in milliseconds. */
async function playTo(session: Session, end: number): Promise<number> {
  const [[handset], before] = [session.handsets, process.cpuUsage()];
  const keys = keysOf(handset.profile).filter((key) => !/^(SOFT|BACK|CLEAR)/.test(key));
  while (session.now < end) {
    const key = keys[new SeededRandom(new SeededRandom(session.now).nextInt()).below(keys.length)];
    for (const input of [handset.phone.stopped ? ('relaunch' as const) : { down: key }, { up: key }]) {
      handset.input(input);
      await session.advance(KEY_MS);
    }
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function timeInNewProcess(path: string, checkpoint: Checkpoint | null): number {
  const input = serialize({ path, checkpoint });
  return Number(
    execFileSync(process.execPath, [fileURLToPath(import.meta.url)], { input, encoding: 'utf8' }),
  );
}

const paths = process.argv.slice(2);
if (paths.length === 0) {
  const { path, checkpoint } = deserialize(await buffer(process.stdin));
  const session = await open(path, checkpoint);
  await playTo(session, WARM_AT);
  console.log(await playTo(session, END));
} else {
  let logSum = 0;
  for (const path of paths) {
    const session = await open(path, null);
    await playTo(session, CAPTURED_AT);
    const [whole, restored] = [null, capture(session)].map((checkpoint) =>
      timeInNewProcess(path, checkpoint),
    );
    console.log(`${path}: ${whole.toFixed(0)} ms never stopped, ${restored.toFixed(0)} ms restored`);
    logSum += Math.log(restored / whole);
  }
  console.log(
    `A restored run takes ${Math.exp(logSum / paths.length).toFixed(2)} times as long (geometric mean)`,
  );
}
