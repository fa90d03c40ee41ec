import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { decodeState, encodeState, packEnvelope, unpackEnvelope } from '#tools/states/state-file';

const COUNTER = resolve('test/player/counter/Counter.jar');
const folder = mkdtempSync(join(tmpdir(), 'softkey-states-'));
const STEPS = '[{press: [1, 2, 1]}, {wait: 2s}]';

/** Each `user` has a data folder, and so a signing key, of their own. */
function softkey(words, user = 'first') {
  const home = join(folder, user);
  const env = {
    ...process.env,
    HOME: home,
    XDG_DATA_HOME: join(home, 'data'),
    XDG_CACHE_HOME: join(home, 'cache'),
  };
  return spawnSync(process.execPath, [resolve('dist/softkey.cjs'), ...words], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
}

function run(midlet, words, user) {
  const result = softkey(['run', midlet, '--headless', '--report', 'report.json', ...words], user);
  return {
    ...result,
    report:
      result.status === 0 ? JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')) : result.stderr,
  };
}

async function rewrite(name, change) {
  const envelope = await unpackEnvelope(readFileSync(join(folder, 'counter.state')), name);
  const state = encodeState(change(decodeState(envelope.state, name)));
  writeFileSync(join(folder, name), await packEnvelope({ ...envelope, state }));
}

let whole;
beforeAll(() => {
  const common = ['--device', 'se-w300i', '--seed', '7'];
  whole = run(COUNTER, [...common, '--steps', '[{press: [1, 2, 1]}, {wait: 2s}, {press: 1}]']).report;
  expect(run(COUNTER, [...common, '--steps', STEPS, '--save-state', 'counter.state']).status).toBe(0);
});
afterAll(() => rmSync(folder, { recursive: true }));

test('a run goes on from its checkpoint as if it had never stopped, and can be saved again', () => {
  const { report, stderr } = run(COUNTER, [
    '--state',
    'counter.state',
    '--steps',
    '{press: 1}',
    '--save-state',
    'next.state',
  ]);
  expect(stderr).toContain('from its checkpoint');
  expect(report).toEqual(whole);
  expect(report.screen.text.join()).toContain('count 3');
  expect(run(COUNTER, ['--state', 'next.state', '--for', '0s'], 'third').report).toEqual(whole);
});

test("someone else's state is replayed, and only once", () => {
  for (const how of ['by replaying its input', 'from its checkpoint']) {
    const { report, stderr } = run(COUNTER, ['--state', 'counter.state', '--steps', '{press: 1}'], 'second');
    expect(stderr).toContain(how);
    expect(report).toEqual(whole);
  }
});

test('a changed state loses its checkpoint, and one whose replay goes astray starts on its saves', async () => {
  await rewrite('changed.state', (state) => ({ ...state, history: state.history.slice(2) }));
  const { report, stderr } = run(COUNTER, ['--state', 'changed.state', '--for', '1s']);
  expect(stderr).toMatch(/had left the recorded game.*starts afresh/);
  expect(report.time).toBe(1000);
  expect(report.screen.text.join()).toContain('count 2');
});

test('a TypeScript midlet is replayed', () => {
  const steps = ['--steps', '[{wait: 1s}, {press: FIRE}]'];
  run('pong', [...steps, '--save-state', 'pong.state']);
  expect(run('pong', ['--state', 'pong.state', '--for', '2s']).report).toEqual(
    run('pong', [...steps, '--for', '2s']).report,
  );
});

test("a state holds the saves that its run found in --data, and nobody else's", async () => {
  run(COUNTER, ['--data', 'saves', '--steps', '{press: 1}']);
  run(resolve('test/fixtures/java/records/plain.jar'), ['--data', 'saves']);
  run(COUNTER, ['--data', 'saves', '--steps', '{press: 1}', '--save-state', 'data.state']);
  const { start, end } = decodeState(
    (await unpackEnvelope(readFileSync(join(folder, 'data.state')), '')).state,
    '',
  );
  expect(new Set([...start.entries, ...end.entries].map(([key]) => key[2]))).toEqual(new Set(['Counter']));
  expect(run(COUNTER, ['--state', 'data.state', '--for', '0s'], 'third').report.screen.text.join()).toContain(
    'count 2',
  );
});

test.each([
  ['pong', [], 'this is a state of Counter, not of Pong'],
  [COUNTER, ['--seed', '2'], '--seed cannot be used with --state'],
  [COUNTER, ['--device', 'nokia-6300'], 'this state was made on se-w300i'],
])('%#: what a state cannot go with is refused', (midlet, words, message) => {
  const { status, stderr } = run(midlet, ['--state', 'counter.state', ...words]);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('a recording from a state is a flow that starts there', () => {
  run(COUNTER, ['--state', 'counter.state', '--steps', '{press: 1}', '--record', 'on.flow.yaml']);
  const flow = join(folder, 'on.flow.yaml');
  expect(readFileSync(flow, 'utf8')).toContain('state: ./counter.state');
  writeFileSync(flow, '  - see: count 3\n', { flag: 'a' });
  const { status, stdout } = softkey(['test', 'on.flow.yaml']);
  expect(stdout).toContain('se-w300i');
  expect(status).toBe(0);
});

test('launch starts from a state', () => {
  const script = `
    const phone = await require(${JSON.stringify(resolve('dist/test.cjs'))}).launch(${JSON.stringify(COUNTER)}, { state: 'counter.state' });
    await phone.press(1);
    console.log(JSON.stringify({ time: phone.time, screen: phone.screen }));`;
  const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder };
  const { stdout, stderr } = spawnSync(process.execPath, ['-e', `(async () => {${script}})()`], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({ time: whole.time, screen: whole.screen });
});
