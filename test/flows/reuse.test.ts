import { describe, expect, test } from '@jest/globals';
import { allSteps } from '#driver/steps/check-steps';
import { patternSearch, textSearch } from '#driver/steps/text-search';
import { scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { readFlow } from '#tools/flows/flow';

describe('includes and variables', () => {
  const stepsOf = (flow, files = {}, given = {}) => {
    const { path } = scratch({ 'a.flow.yaml': `midlet: pong\n${flow}`, ...files });
    return allSteps(readFlow(path('a.flow.yaml'), given).steps).map(({ value }) => value);
  };

  test("an included file has the flow's variables, its own defaults, and paths from its own folder", () => {
    const files = {
      'shared/login.yaml':
        'vars: { user: nobody, pin: 007 }\nsteps:\n  - type: ${user} ${pin}\n  - include: logo.yaml',
      'shared/logo.yaml': '- seeImage: logo.png',
    };
    const flow =
      'vars: { user: ann }\nsteps:\n  - include: shared/login.yaml\n  - include: { file: shared/login.yaml, vars: { pin: 1 } }';
    expect(stepsOf(flow, files, { user: 'bob' })).toEqual([
      'bob 007',
      'shared/logo.png',
      'bob 1',
      'shared/logo.png',
    ]);
  });

  test('a variable may be a number, $${ is not one, and a flow without vars has none', () => {
    expect(stepsOf("vars: { x: 05 }\nsteps:\n  - tap: ['${x}', 2]\n  - type: ${x}\n  - see: $${x}")).toEqual([
      [5, 2],
      '05',
      '${x}',
    ]);
    expect(stepsOf('steps:\n  - see: ${x}')).toEqual(['${x}']);
  });

  test.each([
    [
      'vars: { user: a }\nsteps:\n  - type: ${usr}',
      'a.flow.yaml:4: unknown variable "usr". Did you mean "user"?',
    ],
    ['vars: { t: 1s }\nsteps:\n  - hold: { key: UP, for: ${t} }', 'a text with ${name} needs quotes'],
    ['steps:\n  - include: gone.yaml', /a\.flow\.yaml:3: .*gone\.yaml: no such file/],
    ['steps:\n  - include: loop.yaml', /loop\.yaml:2: .*loop\.yaml includes itself/],
    ['steps:\n  - see: { matches: "(" }', 'expected a regular expression (Unterminated group)'],
    ['steps:\n  - inclde: a', 'Did you mean "include"?'],
    ['steps:\n  - assertVisible: a', 'unknown step "assertVisible". The choices are press, '],
  ])('%j is refused', (flow, message) => {
    expect(() => stepsOf(flow, { 'loop.yaml': '- restart\n- include: loop.yaml' })).toThrow(message);
  });
});

describe('see', () => {
  const canvas = (...text) => ({ kind: 'canvas', title: null, text, commands: [] });

  test.each([
    [true, 'the quick fox', ['See the ', ' quick ', 'fox run']],
    [true, 'a wonderful day', ['a wonder-', 'ful day']],
    [true, 'a wonderful day', ['a wond', 'erful day']],
    [true, 'well-known', ['well-', 'known']],
    [true, '按任意键继续', ['按任意', '键继续']],
    [true, 'Game Over\n', ['Game Over']],
    [false, 'Score 10', ['Score 1', '0']],
    [false, 'on', ['Go', 'next']],
    [false, 'a.c d', ['abc', 'd']],
  ])('it is %s that %j shows in %j', (shows, text, lines) => {
    expect(textSearch(text)(canvas(...lines))).toBe(shows);
  });

  test('a regular expression is tried on each string, and on all of them', () => {
    const screen = canvas('Score 120', 'Lives 3');
    const shows = (pattern) => patternSearch(pattern)(screen);
    expect([/^Lives \d$/, /\d+ Lives/, /^Score 12$/].map(shows)).toEqual([true, true, false]);
  });
});

test('a mask leaves an area out of a screenshot, and a failure in an included file names both places', () => {
  const clock = midletSource(`Display.getDisplay(this).setCurrent(new (class extends Canvas {
    paint(g) { g.drawString('' + Math.random(), 0, 0, 0); } })());`);
  const flow = (seed) =>
    `midlet: main.ts\ndevices: [se-w300i]\nseed: ${seed}\nsteps:\n  - include: shot.yaml`;
  const folder = scratch({
    'main.ts': clock,
    'a.flow.yaml': flow(1),
    'shot.yaml': '- wait: 1s\n- screenshot: a',
  });
  folder.softkey('test', '--update');
  folder.write('a.flow.yaml', flow(2));
  expect(folder.softkey('test').stdout).toMatch(/a\.flow\.yaml:5 on .*differs.*The step is at shot\.yaml:2/s);
  folder.write('shot.yaml', '- wait: 1s\n- screenshot: { name: a, mask: [0, 0, 999, 60] }');
  expect(folder.softkey('test').status).toBe(0);
});
