import { describe, expect, test } from '@jest/globals';
import { launchSource, midletSource, runBody } from '#test/support/midlet';

describe('time', () => {
  test('sleep, Date, setTimeout and setInterval all run on the phone clock', async () => {
    const { lines } = await runBody(`
      const start = Date.now();
      console.log(new Date().toISOString().slice(0, 19), new Date(2007, 0, 1, 5).getUTCHours(), new Date().getHours());
      setTimeout((word) => console.log(word, Date.now() - start), 250, 'timeout');
      let ticks = 0;
      const id = setInterval(() => ++ticks === 3 && clearInterval(id), 100);
      await Thread.sleep(1000);
      console.log('slept', System.currentTimeMillis() - start, ticks);`);
    expect(lines).toEqual(['2007-06-15T12:00:00 5 12', 'timeout 250', 'slept 1000 3']);
  });

  test('a loop that polls the clock ends', async () => {
    const { lines } = await runBody(`
      const end = System.currentTimeMillis() + 300;
      while (System.currentTimeMillis() < end);
      console.log('done');`);
    expect(lines).toEqual(['done']);
  });

  test('the same work takes four times as long at a quarter of the speed', async () => {
    const body = `const start = Date.now(); let sum = 0; for (let i = 0; i < 500000; i++) sum += i; console.log(Date.now() - start);`;
    const [full, slow] = [await runBody(body), await runBody(body, '', { cpu: 0.25 })];
    expect(Number(full.lines[0])).toBeGreaterThan(100);
    expect(Number(slow.lines[0]) / Number(full.lines[0])).toBeCloseTo(4, 1);
  });

  test('a thread that only awaits settled values lets the others run', async () => {
    const { lines } = await runBody(`
      let stop = false;
      new Thread({ async run() { while (!stop) await 0; console.log('stopped'); } }).start();
      await Thread.sleep(100);
      stop = true;`);
    expect(lines).toEqual(['stopped']);
  });

  test('Promise.all, race and allSettled work on phone time', async () => {
    const { lines } = await runBody(`
      const after = async (ms) => { await Thread.sleep(ms); return ms; };
      console.log(await Promise.all([after(30), after(10), 5]), await Promise.race([after(30), after(10)]));
      console.log((await Promise.allSettled([Promise.reject(1), after(1)])).map((each) => each.status));`);
    expect(lines).toEqual(['[30,10,5] 10', '["rejected","fulfilled"]']);
  });

  test('Math.random follows the seed', async () => {
    const draw = async (seed) => (await runBody('console.log(Math.random());', '', { seed })).lines[0];
    expect(await draw(7)).toBe(await draw(7));
    expect(await draw(7)).not.toBe(await draw(8));
  });
});

test('a new array that is filled is as the language has it, at any length', async () => {
  const { lines } = await runBody(`
    for (const length of [0, 1, 256, 257, 1000]) {
      const array = new Array(length).fill('x');
      console.log(array.length, array.join('') === 'x'.repeat(length), new Vector(length).capacity());
    }
    console.log(Array(2).fill(0.5), new Array('a').fill(null), new Array(1, 2).fill(3), 0 in new Array(3).fill(1, 1));
    try { new Array(1.5).fill(0); } catch (error) { console.log(error.name); }
    { class Array { fill() { return 'own'; } } console.log(new Array(3).fill(0)); }`);
  expect(lines).toEqual([
    ...[0, 1, 256, 257, 1000].map((length) => `${length} true ${length}`),
    '[0.5,0.5] [null] [3,3] false',
    'RangeError',
    'own',
  ]);
});

test("Strings gives Java's results on long texts, however many take turns", async () => {
  const { lines } = await runBody(`
    const texts = Array.from({ length: 12 }, (_, at) => ' '.repeat(40) + 'abcdefghijkl'[at] + 'z ');
    for (const order of [[0, 1, 0, 2, 1], [...texts.keys(), 0, 11]])
      console.log(order.map((at) => Strings.trim(texts[at]) + Strings.substring(texts[at], 40, 41) + Strings.compareTo(texts[at], texts[1])).join());
    console.log(Strings.charAt(texts[0], 40), Strings.startsWith(texts[0], 'az', 40), Strings.lastIndexOf(texts[0], 32, 41), Strings.hashCode('ab'));
    for (const [text, at] of [['ab', 2], ['ab', -1], [null, 0]])
      try { Strings.charAt(text, at); } catch (error) { console.log(error.name); }`);
  expect(lines).toEqual([
    'aza-1,bzb0,aza-1,czc1,bzb0',
    'aza-1,bzb0,czc1,dzd2,eze3,fzf4,gzg5,hzh6,izi7,jzj8,kzk9,lzl10,aza-1,lzl10',
    '97 true 39 3105',
    'java.lang.StringIndexOutOfBoundsException',
    'java.lang.StringIndexOutOfBoundsException',
    'java.lang.NullPointerException',
  ]);
});

describe('faults', () => {
  test("an index that Java.at refuses is Java's exception, on its line", async () => {
    const { errors } = await runBody(
      'look(new Int8Array(2));',
      'function look(cells: Int8Array): number {\n  const first = Java.at(cells, 0);\n  return Java.at(cells, first + 2);\n}',
    );
    expect(errors[0].message).toBe('java.lang.ArrayIndexOutOfBoundsException: 2');
    expect(errors[0].stack).toMatch(/look \(.*\.ts:6:/);
  });

  test('an uncaught exception names its line of TypeScript, and fails startApp', async () => {
    const { phone, errors } = await runBody(
      'explode(3);',
      'function explode(n: number): void {\n  if (n > 0) throw new IllegalStateException("no");\n}',
    );
    expect(phone.state).toBe('failed');
    expect(errors[0].message).toBe('java.lang.IllegalStateException: no');
    expect(errors[0].stack).toMatch(/at explode \(main\.ts:5:20\)\n.*main\.ts:2:1/);
  });

  test('play goes on after a background thread or a forgotten async call throws', async () => {
    const { phone, errors, lines } = await runBody(`
      new Thread({ run() { null.x; } }).start();
      void (async () => { await Thread.sleep(5); throw new Error('late'); })();
      await Thread.sleep(50);
      console.log('alive');`);
    expect([phone.state, lines, errors.length]).toEqual(['active', ['alive'], 2]);
    expect(errors[1].stack).toMatch(/late\n.*main\.ts:4:/);
  });

  test.each([
    'while (true) {}',
    'for (;;) { try { for (;;); } catch {} }',
    'const spin = () => { try { spin(); } catch {} spin(); }; try { spin(); } finally { for (;;); }',
  ])('an endless loop is stopped with its line: %s', async (loop) => {
    const { phone, errors } = await runBody(loop);
    expect(phone.state).toBe('failed');
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Endless loop.* main\.ts:2:/),
    ]);
  });

  test.each(['for (;;) try { Thread.sleep(33); } catch {}', 'const ignored = Thread.sleep(33);'])(
    'a blocking call without await is reported with its line: %s',
    async (code) => {
      const { errors } = await runBody(code);
      expect(errors.map(({ message }) => message)).toEqual([
        expect.stringMatching(/not awaited at main\.ts:2:/),
      ]);
    },
  );

  test('a missing await ends the midlet at the time of the call', async () => {
    const { phone } = await runBody('await Thread.sleep(300); Thread.sleep(5);');
    expect(phone.state).toBe('failed');
    expect(Math.floor(phone.report.time / 10)).toBe(30);
  });

  test('serviceRepaints without await is reported once, and play goes on', async () => {
    const { phone, errors } = await runBody(`const canvas = new (class extends Canvas { paint() {} })();
      Display.getDisplay(this).setCurrent(canvas);
      for (;;) { canvas.repaint(); canvas.serviceRepaints(); await Thread.sleep(50); }`);
    expect(errors.map(({ message }) => message)).toEqual(['A blocking call is not awaited at main.ts:4:36']);
    expect(phone.state).toBe('active');
  });

  test('an array that cannot fit the heap is an OutOfMemoryError', async () => {
    const { lines } = await runBody(
      'try { new Int32Array(5e8); } catch (error) { console.log(error instanceof OutOfMemoryError); }',
    );
    expect(lines).toEqual(['true']);
  });

  test('an API that the handset lacks fails only where it is used', async () => {
    const { lines } = await runBody(
      `console.log('before'); try { LocalDevice.getLocalDevice(); } catch (error) { console.log(error instanceof NoClassDefFoundError); }`,
      `import { LocalDevice } from 'softkey/bluetooth';`,
      { device: 'nokia-7210' },
    );
    expect(lines).toEqual(['before', 'true']);
  });

  test('a misspelt import is refused with its line', async () => {
    const source = midletSource('new Canvass();', `import { Canvass } from 'softkey/midp';`);
    await expect(launchSource(source)).rejects.toThrow('main.ts:2:5: softkey/midp does not export Canvass');
  });
});

describe('confinement', () => {
  test.each([
    ['a global', 'process.pid'],
    ['globalThis', 'globalThis.process.pid'],
    ['this', '(function () { return this; })().process.pid'],
    ['Function', 'Function("return process")().pid'],
    ['a function constructor', '(() => {}).constructor("return process")().pid'],
    ['a generator constructor', '(function* () {}).constructor("yield process")().next().value.pid'],
    ["an API class's constructor", 'Thread.constructor("return process")().pid'],
    [
      "an error's constructor",
      '(() => { try { null.x; } catch (e) { return e.constructor.constructor("return process")().pid; } })()',
    ],
    ['require', '[require][0]("node:fs").readFileSync.name'],
    ['a changed built-in', '(Array.prototype.push = () => 0).name'],
    ['a changed API class', '(Graphics.prototype.setColor = () => 0).name'],
    ['a changed hidden class', '(Object.getPrototypeOf(new Vector().elements()).nextElement = () => 0).name'],
    ["the host's clock", 'Object.getPrototypeOf(Date).now()'],
    [
      'stack frames',
      '(Object.getPrototypeOf(Throwable).prepareStackTrace = (_, frames) => frames, new Throwable().stack[0].getThis.name)',
    ],
  ])('a midlet gets nothing through %s', async (_, expression) => {
    const { lines } = await runBody(
      `try { console.log('got', ${expression}); } catch { console.log('nothing'); }`,
    );
    expect(lines).toEqual(['nothing']);
  });

  test.each([
    ['import(String(1));', 'cannot use import()'],
    ['(0, eval)("1");', 'cannot use eval'],
    ['$softkey_meter.fuel = 1;', 'cannot use $softkey_meter'],
  ])('%s is refused before it runs', async (code, message) => {
    await expect(launchSource(midletSource(code))).rejects.toThrow(message);
  });

  test('ordinary code that looks like an escape runs', async () => {
    const { lines } = await runBody(
      `let i = 2, sum = 0; while (i-->0) sum++; console.log(sum, 'import(x) <!--', new Float32Array(1).length);`,
    );
    expect(lines).toEqual(['2 import(x) <!-- 1']);
  });

  test('each launch has fresh module state', async () => {
    const phone = await launchSource(
      midletSource(
        `Display.getDisplay(this).setCurrent(new Form('Launch ' + ++launches));`,
        'let launches = 0;',
      ),
    );
    await phone.restart();
    expect(phone.screen.title).toBe('Launch 1');
  });
});
