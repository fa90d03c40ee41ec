import { runInNewContext } from 'node:vm';
import { Positions, SCRIPT_URL } from '#script/positions';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { meterScript } from '#script/meter';
import { MAX_CYCLES } from '#script/metered-script';

const { statement } = fc.letrec((tie) => {
  const form = (templates, ...parts) =>
    fc
      .tuple(fc.constantFrom(...templates), ...parts.map(tie))
      .map(([template, ...values]) => template.replace(/@(\d)/g, (_, at) => values[at]));
  const expressions = [
    '(() => @0)()',
    '(() => ({ a: @0 }))().a',
    '((x = @0) => x + @1)()',
    'io.read(@0)',
    'io?.read(@0)',
    'none?.read(@0).x',
    'new Int8Array(@0 & 3).length',
    'new Int8Array((@0, 2)).length',
    'typeof(io).read(@0)',
    '`${io.read(@0)}`.length',
    '(y => z => y + z)(@0)(@1)',
    '(io.read(@0)&&@1||io.read(1))',
    '(@0>4?io.read(@1):none??@1)',
    'midp.Java.at([@0,null,void 0,4],(@1)&3)',
    'midp.Java.at(midp.Java.at([[5,6],[7,8]],(@0)&1),midp.Java.index((0,[0,0]),(@1)&1))',
    'midp.Java.put(log,log.push(0)-1,(@0,midp.Java.at([1,2],(@1)&1)))',
    '((x=midp.Java.at([@0],0,))=>midp.Java.at([x],0))()',
  ];
  const statements = [
    'for(let i=0;i<3;i++)log[i]=i;',
    'for(var v=0;v<11;v++){let v=2;log[v]+=v}',
    'do log[5]=1;while(0)\n',
    '(function(){for(const k of[1,2])if(k)return})();',
    'for(let i=0;i<2;i++)@0',
    'for(const k of[1,2])@0',
    'for(const k in{a:1})@0',
    'do @0 while(0);',
    'if(@1)@0 else @0',
    '{if(@1>4)if(log.length)@0}',
    'switch(@1){case 1:case 2:@0 break;default:@0 case 3:}',
    'try{for(let i=0;i<20;i++)log[i]=(i<11?log:none).length}catch{}',
    'out:for(;;){for(;;)break out}'.replaceAll('out', 'l'),
    '(function(){@0})();',
    'new(class{constructor(){@0}})();',
    'new(class{a=[1,2,3];run(){for(let k=0;k<2;k++){for(let i=0;i<11;i++)log[i]=this.a[i%3];this.a=[k,4,5];@0}}})().run();',
    'while(log.length<3)log.push(@1);',
    '{log.push(1)\nmidp.Java.put(log,0,@1)\nmidp.Java.at([io],0).read(2)}',
    'try{log.push(midp.Java.at((@1)&1?new Int8Array(3):none,(@1)-2))}catch(error){log.push(error)}',
    'try{midp.Java.put([1,2,3],@1,log.push(7))}catch(error){log.push(error)}',
    'log.push(Array((@1)&3).fill(@1).join());',
  ];
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.nat(9).map(String),
      form(expressions, 'expression', 'expression'),
    ),
    statement: fc.oneof(
      { maxDepth: 4 },
      form(['log.push(@0);', 'io.read(@0);'], 'expression'),
      form(statements, 'statement', 'expression'),
    ),
  };
});

const Java = {
  index(array, index) {
    if (!array || index >>> 0 >= array.length) throw `outside ${index}`;
    return index;
  },
  at: (array, index) => array[Java.index(array, index)],
  put: (array, index, value) => (array[Java.index(array, index)] = value),
};

const script = statement.map((body) => `var midp=require('softkey/midp');(function(){${body}})();`);

function run(code) {
  const log = [];
  const meter = { fuel: 0 };
  const passOn = (...values) => values.at(-1);
  const io = { read: (value) => log.push(`read ${value}`) };
  runInNewContext(code, {
    log,
    io,
    none: undefined,
    require: () => ({ Java }),
    $softkey_same: passOn,
    $softkey_packed: passOn,
    $softkey_meter: meter,
    $softkey_watch: passOn,
    $softkey_allocate: passOn,
    $softkey_seen: [],
    $softkey_reach: passOn,
  });
  return { log, cycles: 0 - meter.fuel };
}

test('metering never changes what a script computes', () => {
  const property = fc.property(script, (source) => {
    expect(run(meterScript(source).code).log).toEqual(run(source).log);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});

test('noting coverage changes neither what a script computes nor what it costs', () => {
  const property = fc.property(script, (source) => {
    expect(run(meterScript(source, { covered: true }).code)).toEqual(run(meterScript(source).code));
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a loop is charged for each turn', () => {
  const cycles = (turns) => run(meterScript(`for (let i = 0; i < ${turns}; i++) log.length;`).code).cycles;
  expect(cycles(10)).toBeGreaterThanOrEqual(10 * 5);
  expect(cycles(1000)).toBe(cycles(10) * 100);
});

test('every name that could be a global is found, and no property name', () => {
  const { names } = meterScript(
    'a.b; ({ c, d: e, [f]: 1 }); class G { h = i; [j]() {} } ({ k = l } = m); \\u006e;',
  );
  expect(names.sort()).toEqual(['G', 'a', 'c', 'e', 'f', 'i', 'j', 'k', 'l', 'm', 'n']);
});

test.each([
  ['var a = 1; log.push(a);', 'let a'],
  ['var a = ((e) => e)(a || 2); log.push(a);', 'var a'],
  ['log.push(a); var a = 1;', 'var a'],
  ['var a = 1; { var a = 2; } log.push(a);', 'var a = 1'],
  ['var a = 1; function a() {} log.push(a);', 'var a'],
])('a variable becomes a let only where that means the same: %s', (source, declaration) => {
  const { code } = meterScript(source);
  expect(code).toContain(declaration);
  expect(run(code).log).toEqual(run(source).log);
});

test.each([0, 1, 7, 8, 9, 20])(
  'an unrolled loop of %i turns computes and costs what the plain one does',
  (turns) => {
    const loop = `for (let i = 0, k = 1; i < ${turns}; i++, k *= 2) { log[i] = k }`;
    const [unrolled, once] = [loop, loop.replace(`< ${turns}`, '< 1')].map((each) => meterScript(each).code);
    expect(unrolled.split('log[i]')).toHaveLength(9);
    expect(run(unrolled)).toEqual({ log: run(loop).log, cycles: turns * run(once).cycles });
  },
);

const SUM = 'for (let i = 0; i < 10; i++) { log[i] = this.a[0]; STEP }';

test.each([
  ['', true],
  ['this.a[0]++;', true],
  ['this.a = this.b;', false],
  ['this.swap = 1;', false],
  ['self[this.names[0]] = this.b;', false],
  ['this.change();', false],
])('a field is read before a loop only if the loop cannot change it: %s', (step, isHoisted) => {
  const source = `
    class C {
      a = [1]; b = [2]; names = ['a'];
      set swap(_) { this.a = this.b; }
      change() { this.a = this.b; }
      run() { const self = this; ${SUM.replace('STEP', step)} }
    }
    new C().run();
    log.push(...log);
    Object.assign(new C(), { a: [7] }).run();`;
  const { code } = meterScript(source);
  expect(/holder/.test(code) && !code.includes('log[i] = this.a[0]')).toBe(isHoisted);
  expect(run(code).log).toEqual(run(source).log);
  expect(run(code).cycles).toBe(run(meterScript(source, { inspected: true }).code).cycles);
});

test.each([
  'f(0); const T = [1]; function f(n) { for (let i = 0; i < n; i++) log.push(T); } f(1);',
  'g(); const T = [1]; function g() { f(0); } function f(n) { for (let i = 0; i < n; i++) log.push(T); } f(1);',
  'class A { static x = A.f(0); static f(n) { while (n--) log.push(B.y); } } class B { static y = 2; } A.f(1);',
  'let n = 0; const next = () => n++; for (let i = 0; i < 3; i++) log.push(n, next());',
  'const T = 1; ((T) => { for (let i = 0; i < 2; i++) log.push(T++); })(5);',
  'const T = 1; a: b: for (let i = 0; i < 2; i++) for (;;) { log.push(T); continue a; }',
])('a loop sees the same variables with copies of its constants: %s', (source) => {
  expect(run(meterScript(source).code).log).toEqual(run(source).log);
});

test.each([
  ['function f(n) { return n > 0 ? f(n - 1) + f(n - 1) : 1; } f(99);'],
  ['const o = { a(n) { n && (this.b(n), this.b(n)); }, b(n) { this.a(n - 1); } }; o.a(99);'],
  ['const step = (x) => x + 1; for (let i = 0; ; ) i = step(i);'],
])('endless computation is ended, although short functions do not check the fuel: %s', (source) => {
  const $softkey_endless = () => {
    throw new Error('endless');
  };
  const $softkey_meter = { fuel: 1000 - MAX_CYCLES };
  expect(() => runInNewContext(meterScript(source).code, { $softkey_meter, $softkey_endless })).toThrow(
    'endless',
  );
});

test.each([
  'const rows = [[1], [2]];\nfor (let i = 0; i < 9; i++) {\n  log[i] = 0;\n  log[i] = rows[i][0];\n}',
  'class A { static rows = [[1], [2]]; }\nfor (let i = 0; i < 9; i++) {\n  log[i] = A.rows[0];\n  log[i] = A.rows[i][0];\n}',
])('an error in any turn of an unrolled loop is placed on its own line: %#', (script) => {
  const metered = meterScript(script);
  let stack;
  try {
    runInNewContext(metered.code, { log: [], $softkey_meter: { fuel: 0 } }, SCRIPT_URL);
  } catch (error) {
    stack = error.stack.slice(error.stack.indexOf('TypeError'));
  }
  expect(new Positions(script, 'game.js', undefined).frames(stack, metered, 1)[0]).toMatch(/game\.js:4:/);
});

test.each([
  ['sleep', true],
  ['synchronized', true],
  ['getHeaderField', true],
  ['selectService', true],
  ['fillRect', false],
  ['ownMethod', false],
])('a call of %s is watched unless it is known never to block: %s', (name, isWatched) => {
  expect(meterScript(`target.${name}();`).code.includes('$softkey_watch')).toBe(isWatched);
});
