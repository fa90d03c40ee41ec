import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { capture, restore, tryCapture } from '#driver/checkpoints/checkpoint';
import { Session } from '#driver/session/session';
import { ApiCall } from '#jvm/bridge/api-call';
import { ObservedRun } from '#tools/dev/checkpoints/observed-run';
import { loadMidlet } from '#tools/node/open-midlet';
import { TEST_PROFILE } from '#test/support/rig';

const jarOf = (name) => `test/fixtures/java/${name}/plain.jar`;
const FIXTURES = readdirSync('test/fixtures/java').filter((name) => existsSync(jarOf(name)));
const MOMENTS = [1, 2, 4, 11, 25, 60, 150, 400, 900, 2000];
/** These only compute, at length, and hold nothing of the API. Their first moments are enough. */
const COMPUTING = ['arithmetic', 'exceptions', 'loops', 'random'];
/** A document that is being parsed is held by a library. */
const SOMETIMES_REFUSED = ['xml'];

/** Keeps the latest object of each class that the midlet has given to the API or got from it. */
function keepApiObjects() {
  const kept = new Map();
  // oxlint-disable-next-line typescript/unbound-method -- it is called with its receiver
  const { invoke } = ApiCall.prototype;
  ApiCall.prototype.invoke = function (values) {
    const result = invoke.call(this, values);
    for (const value of [result, ...values])
      if (value?.constructor && typeof value === 'object') kept.set(value.constructor, value);
    return result;
  };
  return { kept, stop: () => (ApiCall.prototype.invoke = invoke) };
}

/** With `hops`, the run goes on from a restored checkpoint at every moment. */
async function play(phones, hops, name) {
  let run = new ObservedRun(phones);
  let session = run.watch(await Session.start(run.setup));
  const lines = [];
  const { kept, stop } = keepApiObjects();
  try {
    for (const time of COMPUTING.includes(name) ? MOMENTS.slice(0, 5) : MOMENTS) {
      await session.advanceTo(time);
      session.handsets[0].input(time % 2 ? { down: 'FIRE' } : { up: 'FIRE' });
      run.noteState(session);
      lines.push(...run.lines.splice(0));
      if (!hops || (session.ended && kept.size === 0)) continue;
      // These go into the checkpoint even if the midlet has let go of them.
      session.kernel.kept = [...kept.values()];
      const checkpoint =
        SOMETIMES_REFUSED.includes(name) && !session.ended ? tryCapture(session) : capture(session);
      if (checkpoint === null) continue;
      kept.clear();
      run = new ObservedRun(phones);
      session = run.watch(await restore(run.setup, checkpoint, session.log));
    }
  } finally {
    stop();
  }
  return lines;
}

test.each(FIXTURES)('%s goes on from every checkpoint as if it had never stopped', async (name) => {
  const phones = [{ suite: await loadMidlet(jarOf(name)), profile: TEST_PROFILE }];
  const expected = await play(phones, false, name);
  expect(expected.length).toBeGreaterThanOrEqual(5);
  expect(await play(phones, true, name)).toEqual(expected);
});

test.each([
  ['two phones', 'optional', [1, 1]],
  ['an ideal CPU', 'threads', [0]],
  ['a slow CPU, on which most moments fall inside a call', 'Scramble', [0.01]],
])('%s', async (_, name, speeds) => {
  const suite = await loadMidlet(jarOf(name));
  const phones = speeds.map((cpu) => ({ suite, profile: TEST_PROFILE, cpu }));
  expect(await play(phones, true)).toEqual(await play(phones, false));
});

test('a replay gives a stopped midlet the inputs that came with its relaunch, as the run did', async () => {
  const phones = [{ suite: await loadMidlet(jarOf('Scramble')), profile: TEST_PROFILE }];
  const [run, replay] = [
    await Session.start(new ObservedRun(phones).setup),
    await Session.start(new ObservedRun(phones).setup),
  ];
  await run.advance(100);
  await run.quit();
  for (const input of ['relaunch', 'ring']) run.handsets[0].input(input);
  await run.advance(100);
  await replay.replay(run.log, run.now);
  expect(replay.handsets[0].report()).toEqual(run.handsets[0].report());
});
