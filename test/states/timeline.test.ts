import { expect, test } from '@jest/globals';
import { nodeHost } from '#tools/node/node-host';
import { loadMidlet } from '#tools/node/open-midlet';
import { CheckpointList } from '#tools/states/checkpoint-list';
import { Timeline } from '#tools/states/timeline';
import { TEST_PROFILE } from '#test/support/rig';

test('a rewind gives the screen, the saves and the history of that time, and prints nothing', async () => {
  const suite = await loadMidlet('test/player/counter/Counter.jar');
  const setup = { phones: [{ suite, profile: TEST_PROFILE }], seed: 1, cpu: 1, network: false };
  let printed = 0;
  const timeline = await Timeline.start(setup, [], {
    phone: () => ({ host: nodeHost({ print: () => printed++ }) }),
    rewinds: true,
  });
  const moment = () => ({
    ...timeline.state(),
    report: timeline.session.handsets[0].report(),
    claimed: timeline.storage.claimed,
  });
  const moments = new Map();
  timeline.isLive = true;
  for (let turn = 0; turn < 20; turn++) {
    await timeline.session.advance(700);
    timeline.keepKeyframe();
    timeline.session.handsets[0].input(turn % 2 ? { up: '1' } : { down: '1' });
    moments.set(timeline.session.now, moment());
  }
  expect(timeline.keyframes.latestAt(13_300).time).toBe(12_600);
  printed = 0;
  for (const time of [13_300, 12_600, 4900, 700]) {
    expect(await timeline.rewind(time)).toBeNull();
    const { history, ...rest } = moment();
    expect({ ...rest, history: history.slice(0, -1) }).toEqual(moments.get(time));
  }
  expect(printed).toBe(0);
});

test('checkpoints stay within their budget, count shared arrays once, and thin out with age', () => {
  const [empty, shared] = [new Uint8Array(), new Uint8Array(500)];
  const list = new CheckpointList(10_500);
  const hour = 3_600_000;
  for (let time = 2000; time <= hour; time += 2000) {
    const graph = { starts: empty, tags: empty, doubles: empty, small: empty, buffers: empty, strings: '' };
    list.add({ time, graph: { ...graph, words: new Uint8Array(100), large: [shared] } });
  }
  expect(list.bytes).toBe(10_500);
  for (const age of [5000, 60_000, 600_000, 3_000_000])
    expect(hour - age - list.latestAt(hour - age).time).toBeLessThan(2000 + age / 5);
  list.dropWhile(() => true);
  expect(list.bytes).toBe(0);
});
