import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import 'softkey/jest';

test('a basket that has moved away misses the first ball', async () => {
  const phone = await launch('.', { device: 'se-w300i' });
  await phone.hold('LEFT', '1s');
  await phone.wait('1s');
  expect(phone.screen.text).toContain('Score 0');
  expect(phone).toMatchScreenshot('missed');
});
