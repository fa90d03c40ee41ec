import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';

const touch = { touch: [10, 20] };
const down = (y) => ({ slide: [10, y] });
const wait = (ms) => ({ wait: `${ms}ms` });

test.each([
  ['a tap, though the finger trembles', [touch, down(22), { lift: [10, 22] }], ['1 at 10,20']],
  ['nothing outside the zone', [{ tap: [150, 20] }], []],
  ['a long press that repeats', [touch, wait(900), { lift: [10, 20] }], ['2 at 10,20', '32 at 10,20']],
  [
    'a drag and a drop',
    [touch, wait(300), down(50), wait(300), { lift: [10, 52] }],
    ['4 at 10,20 0,30', '8 at 10,20 0,2'],
  ],
  [
    'a flick of 50 pixels in 100 ms',
    [touch, wait(100), down(70), { lift: [10, 70] }],
    ['4 at 10,20 0,50', '16 at 10,20 500 1.5707964'],
  ],
])("a JAR that uses Nokia's gestures is given them, and hears %s", async (_, steps, heard) => {
  const phone = await launch('test/fixtures/java/gestures/plain.jar');
  await phone.steps([wait(100), ...steps, wait(1000)]);
  expect(phone.output.split('\n').slice(0, -1)).toEqual(heard);
});
