// Compares the speed of restored runs with that of runs which were never stopped, each in a process of its own.
// The two take turns at the same seconds of play, so that other work on the machine slows both alike.
// Usage: node tools/dev/run.js tools/dev/checkpoints/speed.ts MIDLET...
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Checkpoint, capture, restore } from '#driver/checkpoints/checkpoint';
import { keysOf } from '#driver/monkey/styles';
import { Session } from '#driver/session/session';
import { SeededRandom } from '#kernel';
import { nodeHost } from '#tools/node/node-host';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { threadTime } from './thread-time';

const CAPTURED_AT = 20_000;
const TURN_MS = 10_000;
const KEY_MS = 250;
/** The CPU time of the run that was never stopped: first to warm up, and then to be measured. */
const [WARM_UP_MS, MEASURED_MS] = [1500, 1500];

/** What a child process is asked: to open a run, or to play it on. */
type Request = { path: string; checkpoint: Checkpoint | null } | { end: number };

async function open(path: string, checkpoint: Checkpoint | null): Promise<Session> {
  const setup = {
    phones: [{ ...(await setUp(await loadMidlet(path), {})), host: nodeHost({ print() {} }) }],
  };
  return checkpoint ? restore(setup, checkpoint, []) : Session.start(setup);
}

/** Presses keys that depend on the time alone, and gives the CPU time that it took, in milliseconds. */
async function playTo(session: Session, end: number): Promise<number> {
  const [[handset], before] = [session.handsets, threadTime()];
  const keys = keysOf(handset.profile).filter((key) => !/^(SOFT|BACK|CLEAR)/.test(key));
  while (session.now < end) {
    const key = keys[new SeededRandom(new SeededRandom(session.now).nextInt()).below(keys.length)];
    for (const input of [handset.phone.stopped ? ('relaunch' as const) : { down: key }, { up: key }]) {
      handset.input(input);
      await session.advance(KEY_MS);
    }
  }
  return threadTime() - before;
}

async function ask(child: ChildProcess, message: Request): Promise<number> {
  child.send(message);
  return (await once(child, 'message'))[0];
}

/** The CPU time of the restored run, as a share of the other's. */
async function ratioOf(path: string): Promise<number> {
  const session = await open(path, null);
  await playTo(session, CAPTURED_AT);
  const children = [0, 1].map(() => fork(fileURLToPath(import.meta.url), { serialization: 'advanced' }));
  await ask(children[0], { path, checkpoint: null });
  await ask(children[1], { path, checkpoint: capture(session) });
  let [end, whole, restored] = [CAPTURED_AT, 0, 0];
  for (const budget of [WARM_UP_MS, MEASURED_MS]) {
    for (whole = restored = 0; whole < budget;) {
      end += TURN_MS;
      whole += await ask(children[0], { end });
      restored += await ask(children[1], { end });
    }
  }
  for (const child of children) child.disconnect();
  return restored / whole;
}

if (process.send) {
  let session: Session;
  const answer = async (message: Request): Promise<number> => {
    if ('path' in message) session = await open(message.path, message.checkpoint);
    return playTo(session, 'end' in message ? message.end : CAPTURED_AT);
  };
  process.on('message', (message) => void answer(message as Request).then((ms) => process.send!(ms)));
} else {
  const paths = process.argv.slice(2);
  let logSum = 0;
  for (const path of paths) {
    const ratio = await ratioOf(path);
    console.log(`${path}: ${ratio.toFixed(2)}`);
    logSum += Math.log(ratio);
  }
  console.log(
    `A restored run takes ${Math.exp(logSum / paths.length).toFixed(2)} times as long (geometric mean)`,
  );
}
