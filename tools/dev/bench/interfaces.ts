// Times what users call, rather than the scenes: npm run bench-interfaces
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { WrittenStep } from '#driver/steps/steps';
import { type Measurement, measure } from './measure';
import { SCENES } from './scenes';

const FOLDER = resolve('.cache/bench-interfaces');
const SOFTKEY = `'${process.execPath}' '${resolve('dist/softkey.cjs')}'`;
const RUNS = 3;

/** About two minutes of each game, in play. */
const turns = (hold: 'LEFT' | 'FIRE', press: 'FIRE' | 'UP'): WrittenStep => ({
  repeat: {
    times: 100,
    steps: [{ hold: { key: hold, for: '500ms' } }, { press }, { hold: { key: 'RIGHT', for: '450ms' } }],
  },
});
const GAMES: readonly (readonly [name: string, device: string, steps: WrittenStep[]])[] = [
  ['pong', 'nokia-6300', [turns('LEFT', 'FIRE')]],
  ['basketball', 'nokia-6300', [{ press: 'FIRE' }, { select: 'Start Game' }, turns('LEFT', 'FIRE')]],
  ['iceblox', 'palm-v', [{ press: ['FIRE', 'FIRE'] }, turns('LEFT', 'FIRE')]],
  ['deep-space', 'nokia-6300', [{ press: ['FIRE', 'FIRE'] }, turns('FIRE', 'FIRE')]],
  ['conkaz', 'nokia-6300', [{ select: 'View conker bag' }, turns('LEFT', 'UP')]],
];

function write(name: string, text: string): string {
  writeFileSync(join(FOLDER, name), text);
  return join(FOLDER, name);
}

/** The fastest of some whole processes, after one that fills the code cache. */
function fastest(command: string, runs = RUNS): Measurement {
  const results = Array.from({ length: runs + 1 }, () => measure(`sh -c "${command} && echo ok"`, 'ok'));
  if (results.includes(null)) throw new Error(`This failed: ${command}`);
  return (results as Measurement[]).slice(1).reduce((a, b) => (a.wall <= b.wall ? a : b));
}

function printTable(heading: string[], rows: () => Iterable<string[]>): void {
  const print = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  print(heading);
  print(heading.map(() => '---'));
  for (const row of rows()) print(row);
  console.log();
}

/** From `launch` to the last step, with the worker's start but without jest's own. */
function inJest(name: string, device: string, steps: WrittenStep[]): number {
  const seconds = join(FOLDER, 'seconds');
  write(
    'game.test.cjs',
    `test('plays', async () => {
      const start = performance.now();
      const phone = await require(${JSON.stringify(resolve('dist/test.cjs'))}).launch('${name}', { device: '${device}' });
      await phone.steps(${JSON.stringify(steps)});
      require('fs').writeFileSync(${JSON.stringify(seconds)}, String((performance.now() - start) / 1000));
    }, 60000);`,
  );
  const config = JSON.stringify({ rootDir: FOLDER, testMatch: ['**/*.test.cjs'], transform: {} });
  const times = Array.from({ length: RUNS }, () => {
    execFileSync(process.execPath, ['node_modules/jest/bin/jest.js', '-i', '--config', config], {
      stdio: 'ignore',
    });
    return Number(readFileSync(seconds, 'utf8'));
  });
  return Math.min(...times);
}

function* games(): Iterable<string[]> {
  for (const [name, device, steps] of GAMES) {
    const stepsFile = write('steps.json', JSON.stringify(steps));
    const report = join(FOLDER, 'report.json');
    const cli = fastest(
      `${SOFTKEY} run ${name} --headless --device ${device} --report '${report}' --steps \\"\\$(cat '${stepsFile}')\\"`,
    );
    const flow = fastest(
      `${SOFTKEY} test '${write('game.flow.yaml', JSON.stringify({ midlet: name, devices: [device], steps }))}'`,
    );
    const phoneSeconds = JSON.parse(readFileSync(report, 'utf8')).time / 1000;
    const cell = (wall: number): string => `${wall.toFixed(2)} s, ${Math.round(phoneSeconds / wall)}x`;
    yield [name, ...[cli.wall, flow.wall, inJest(name, device, steps)].map(cell)];
  }
}

function* languages(): Iterable<string[]> {
  for (const scene of ['sprites', 'pixels', 'logic']) {
    const { frames, checksum } = SCENES[scene];
    const jad = write(`${scene}.jad`, `MIDlet-Jar-URL: scenes.jar\nBench-Scene: ${scene}\n`);
    const run = (midlet: string): string =>
      fastest(
        `${SOFTKEY} run ${midlet} --headless --device nokia-6300 --for 24h | grep -qx 'done ${scene} ${frames} ${checksum}'`,
        1,
      ).wall.toFixed(2);
    yield [scene, run(`'${jad}'`), run(`tools/dev/bench/port --entry ${scene}`)];
  }
}

function* commands(): Iterable<string[]> {
  const presses = (count: number): string =>
    write(
      `${count}.flow.yaml`,
      `midlet: conkaz\ndevices: [se-w300i]\nsteps:\n${'  - press: DOWN\n'.repeat(count)}`,
    );
  const startApp = (name: string, imports: string, body: string): string =>
    `run '${write(`${name}.ts`, `import { MIDlet, ${imports} } from 'softkey/midp'; export default class extends MIDlet { startApp() { ${body} } }`)}' --headless --for 5m`;
  const records = (count: number): string =>
    startApp(
      `records${count}`,
      'RecordStore',
      `const store = RecordStore.openRecordStore('s', true); for (let i = 0; i < ${count}; i++) store.addRecord(new Int8Array(16), 0, 16);`,
    );
  const form = (count: number): string =>
    startApp(
      `form${count}`,
      'Display, Form',
      `const form = new Form(''); Display.getDisplay(this).setCurrent(form); for (let i = 0; i < ${count}; i++) form.append('Some words that wrap, and more of them, on line ' + i + '\\n');`,
    );
  const cases = {
    '`run pong --headless`, 10 s of phone time': 'run pong --headless',
    'the same from its source': 'run midlets/pong --headless',
    '`pack` of Deep Space 2': `pack midlets/deep-space --out '${FOLDER}'`,
    '`inspect` of a 23 KB JAR': 'inspect tools/dev/bench/scenes.jar',
    'a flow of 1,000 key presses': `test '${presses(1000)}'`,
    'a flow of 10,000': `test '${presses(10_000)}'`,
    'adding 1,000 records, in memory': records(1000),
    'adding 10,000': records(10_000),
    'showing a Form of 2,000 items': form(2000),
    'showing one of 20,000': form(20_000),
  };
  for (const [name, words] of Object.entries(cases))
    yield [name, fastest(`${SOFTKEY} ${words}`).wall.toFixed(2)];
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
writeFileSync(join(FOLDER, 'scenes.jar'), readFileSync('tools/dev/bench/scenes.jar'));
printTable(['Two minutes of', 'CLI', 'Flow', 'jest'], games);
printTable(['Seconds for', 'Java', 'TypeScript'], languages);
printTable(['Command', 'Seconds'], commands);
