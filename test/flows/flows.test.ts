import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { game } from '#test/support/samples';

const flow = (steps, head = 'devices: [se-w300i, nokia-6300]') =>
  `midlet: game.ts\n${head}\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;
const project = (steps, fault, head) =>
  scratch({ 'game.ts': game(fault), 'play.flow.yaml': flow(steps, head) });

describe('planted faults', () => {
  test('a sprite that moved by one pixel fails, with its place and three pictures', () => {
    const folder = project(['select: Play', 'screenshot: field']);
    expect(folder.softkey('test')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('does not exist'),
    });
    expect(folder.softkey('test', '--update').status).toBe(0);
    expect(folder.softkey('test').stdout).toContain('2 passed, 0 failed');
    expect(PNG.sync.read(readFileSync(folder.path('screenshots/play/se-w300i/field.png')))).toMatchObject({
      width: 128,
      height: 160,
    });

    folder.write('port.ts', game('moved'));
    const { status, stdout } = folder.softkey('test', '--midlet', 'port.ts');
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /play\.flow\.yaml:5 on se-w300i\n.* differs from the screen in 16 pixels, from \(10, \d+\) to \(18, \d+\)/,
    );
    for (const kind of ['expected', 'actual', 'diff'])
      expect(existsSync(folder.path(`softkey-results/play/se-w300i/field.${kind}.png`))).toBe(true);

    folder.write('play.flow.yaml', folder.read('play.flow.yaml').replace('game.ts', '[game.ts, port.ts]'));
    expect(folder.softkey('test', '--update')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('With port.ts:'),
    });
  });

  test('a frame rate that drops on one handset names that handset and the method', () => {
    const { stdout } = project(['select: Play', 'budget: { fps: 20 }'], 'slow').softkey('test');
    expect(stdout).toMatch(
      /on se-w300i\n {2}Expected at least 20 frames a second, but got [\d.]+ over 2s\. The time went to scatterSnow \(game\.ts:31\) \d+%/,
    );
    expect(stdout).toContain('1 passed, 1 failed');
  });

  test('a save that is lost on restart shows what was awaited, what was there, and when', () => {
    const steps = [
      'select: Rename',
      'type: Rocky',
      'command: Save',
      'see: Hello Rocky',
      'restart',
      'see: Saved 1',
      'notSee: Hello',
    ];
    expect(project(steps).softkey('test').status).toBe(0);
    const { stdout } = project(steps, 'lost').softkey('test', '--device', 'nokia-6300');
    expect(stdout).toMatch(
      /play\.flow\.yaml:9 on nokia-6300\n {2}Waited 10s for "Saved 1" to show\.\n {2}At 10\.\d+s of phone time, nokia-6300 showed a list titled "Menu" with "Rename", "Play", "Saved 0"/,
    );
  });

  test('a store or a heap over its budget fails', () => {
    const steps = [
      'select: Rename',
      'command: Save',
      'budget: { store: 1KB, heap: 1MB }',
      'budget: { store: 50B, on: se-w300i }',
    ];
    const { stdout } = project(steps).softkey('test');
    expect(stdout).toMatch(/:7 on se-w300i\n {2}Expected at most 50B in record stores, but they hold 108 ?B/);
    expect(stdout).toContain('1 passed, 1 failed');
    const hog = scratch({
      'game.ts': midletSource('this.kept = new Int32Array(50000);'),
      'a.flow.yaml': flow(['budget: { heap: 100KB }']),
    });
    expect(hog.softkey('test').stdout).toContain('Expected at most 100KB of heap, but 196 KB were in use');
  });

  test('a deadlock names both threads', () => {
    const { stdout } = project(['press: 5', 'wait: 1s'], 'deadlock').softkey('test');
    expect(stdout).toMatch(/Deadlock between threads "(loop" and "event|event" and "loop)"/);
  });
});

describe('the monkey', () => {
  const monkey = (fault, ...options) => {
    const folder = scratch({ 'game.ts': game(fault) });
    const result = folder.softkey(
      'monkey',
      'game.ts',
      '--device',
      'se-w300i',
      '--out',
      'found/bug.flow.yaml',
      ...options,
    );
    return { ...result, folder, steps: () => folder.read('found/bug.flow.yaml').split('steps:\n')[1] };
  };

  test('shrinks a crash behind three keys to those keys, in a flow that fails in the same way', () => {
    const { status, steps, folder } = monkey('crash');
    expect(status).toBe(1);
    expect(steps()).toBe('  - press: "7"\n  - press: "3"\n  - press: "9"\n');
    expect(folder.softkey('test').stdout).toMatch(/the cheat is broken\n.*keyPressed \(game\.ts:19:/);
  });

  test('finds a frozen screen and a deadlock', () => {
    expect(monkey('freeze').stdout).toContain('The screen is frozen: the event thread does not return');
    expect(monkey('deadlock').steps()).toBe('  - press: "5"\n');
  });

  test('finds a loop that has stopped while the commands still work', () => {
    const { stdout, steps, folder } = monkey('stopped');
    expect(stdout).toContain('The game loop has stopped');
    expect(
      steps()
        .match(/press: \S+/g)
        .slice(-2),
    ).toEqual(['press: "5"', 'press: "8"']);
    expect(folder.softkey('test').stdout).toContain('Expected at least 1 frames a second, but got 0.0');
    expect(monkey('commands', '--for', '5m').status).toBe(0);
  });

  test('reaches every screen of a sound midlet and finds nothing', () => {
    const { status, stdout } = monkey('', '--for', '20m');
    expect(status).toBe(0);
    expect(Number(/on (\d+) screens/.exec(stdout)[1])).toBeGreaterThanOrEqual(4);
    expect(stdout).toMatch(/Covered [1-9]\d of \d+ lines/);
  });
});

describe('softkey test', () => {
  test('the shards together run each case once, and --grep picks by name', () => {
    const folder = scratch({
      'game.ts': game(),
      'a.flow.yaml': flow(['see: Play']),
      'b.flow.yaml': flow(['see: Play'], 'devices: [palm-v, pocket-pc, nokia-e71]'),
    });
    const cases = (...options) => folder.softkey('test', ...options).stdout.match(/\w\.flow\.yaml on \S+/g);
    expect(['1/3', '2/3', '3/3'].flatMap((shard) => cases('--shard', shard)).sort()).toEqual(cases().sort());
    expect(cases()).toHaveLength(5);
    expect(cases('--grep', 'palm')).toEqual(['b.flow.yaml on palm-v']);
  });

  test('devices: all skips the handsets that a midlet does not fit', () => {
    const source = midletSource(
      `Display.getDisplay(this).setCurrent(new Form(LocalDevice.getLocalDevice().getBluetoothAddress()));`,
      `import { LocalDevice } from 'softkey/bluetooth';`,
    );
    const { status, stdout } = scratch({
      'game.ts': source,
      'a.flow.yaml': flow(['see: "0200"'], 'devices: all'),
    }).softkey('test');
    expect(status).toBe(0);
    expect(stdout).toMatch(/nokia-7210 \(skipped: .*Bluetooth/i);
  });

  test("a midlet's text stays text in the XML, the HTML and the terminal", () => {
    const source = midletSource(
      `console.log('</system-out>\\0'); Display.getDisplay(this).setCurrent(new Form('<img src=x onerror=alert(1)>')); throw new Error('\\x1b[2J]]>');`,
    );
    const folder = scratch({ 'game.ts': source, 'a.flow.yaml': flow(['see: "<b>&"']) });
    const { stdout } = folder.softkey('test', '--junit', 'out/junit.xml', '--html', 'out');
    expect(stdout).not.toContain('\x1b');
    const xml = folder.read('out/junit.xml');
    expect(xml).toContain('tests="2" failures="2"');
    expect(xml).toContain('<system-out>&#60;/system-out&#62;\ufffd\n</system-out>');
    expect(folder.read('out/index.html')).not.toContain('<img src=x');
  });

  test('a recording replays to the same pixels', () => {
    const folder = scratch({ 'game.ts': game() });
    const steps =
      '[{select: Play}, {press: [1, 2]}, {call: 1s}, {hold: {key: [UP, LEFT], for: 900ms}}, restart, {select: Play}, {press: 3}]';
    folder.softkey(
      'run',
      'game.ts',
      '--headless',
      '--seed',
      '5',
      '--steps',
      steps,
      '--record',
      'r.flow.yaml',
      '--screenshot',
      'screenshots/r/nokia-6300/end.png',
    );
    folder.write('r.flow.yaml', `${folder.read('r.flow.yaml')}  - screenshot: end\n`);
    expect(folder.softkey('test')).toMatchObject({ status: 0 });
  });

  test('seeImage finds a cut from a screenshot, and only where it shows', () => {
    const sprite = new PNG({ width: 10, height: 10 });
    for (let at = 0; at < 100; at++)
      sprite.data.writeUInt32BE(
        /^0|^9|0$|9$/.test(String(at).padStart(2, '0')) ? 0x102848ff : 0xffc020ff,
        at * 4,
      );
    const folder = project([
      'select: Play',
      'seeImage: sprite.png',
      'restart',
      'seeImage: { file: sprite.png, within: 1s }',
    ]);
    folder.write('sprite.png', PNG.sync.write(sprite));
    expect(
      folder.softkey('test').stdout.match(/:7 on \S+\n {2}Waited 1s for the image sprite\.png/g),
    ).toHaveLength(2);
  });

  test.each([
    [['see: Play', 'pres: FIRE'], 'play.flow.yaml:5: unknown step "pres". Did you mean "press"?'],
    [['press: FIER'], 'Did you mean "FIRE"?'],
    [
      ['wait: 2'],
      'play.flow.yaml:4: wait: expected a time with its unit, such as 500ms, 2s or 1m, but it is 2.',
    ],
    [['see: { text: Play, withn: 2s }'], 'unknown key "withn". Did you mean "within"?'],
    [['hold: { key: UP }'], '"for" is missing'],
    [['press:FIRE'], 'Write it as "press: FIRE".'],
    [['screenshot: ../../x'], 'a screenshot is named as a file is'],
    [['repeat: { times: 2, steps: [restrat] }'], 'Did you mean "restart"?'],
    [['see:\u00a0Play\n    within: 2s'], 'play.flow.yaml:4: this line has a no-break space'],
    [['press: *'], 'a * on its own needs quotes'],
    [['see: Score: 5'], 'a text with a colon and a space in it needs quotes'],
    [[''], 'this step is empty'],
    [['budget: { for: 1s }'], 'a budget needs fps, heap or store'],
    [['budget: { fps: 20, for: 0s }'], '0s is too short'],
    [['budget: { fps: 20, on: nokia-630 }'], ':4: unknown handset "nokia-630". Did you mean "nokia-6300"?'],
    [['seeImage: game.ts'], 'game.ts: not a PNG'],
    [['phone: ann'], 'unknown phone "ann"'],
  ])('a mistyped step is bad input: %j', (steps, message) => {
    expect(project(steps).softkey('test')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test.each(['007', '+46701', '1.50', 'True', '1e3'])(
    'the text %s is typed and sought as it is written',
    (text) => {
      const steps = [
        'select: Rename',
        `type: ${text}`,
        `see: ${text}`,
        'command: Save',
        `see: Hello ${text}`,
      ];
      expect(project(steps, '', '').softkey('test').status).toBe(0);
    },
  );

  test("a remote control's command stays a number, and a path through a file is bad input", () => {
    const folder = project(['remote: { address: 26, command: 10 }'], '', '');
    expect(folder.softkey('test').status).toBe(0);
    expect(folder.softkey('test', '--results', 'game.ts')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('part of the path is a file'),
    });
  });

  test('a flow saved on Windows reads as a clean one', () => {
    const folder = scratch({
      'game.ts': game(),
      'sub/a.FLOW.YML': `\ufeff${flow(['press: [down, fire]', 'see: "Place\u00a0"  ']).replace('game.ts', '..\\game.ts').replaceAll('\n', '\r\n')}`,
    });
    expect(folder.softkey('test').stdout).toContain('2 passed');
  });
});
