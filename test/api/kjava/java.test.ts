import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';

test('a Java program starts in main on the Palm, draws, and changes Spotlets', async () => {
  const phone = await launch('test/fixtures/java/spotlet/plain.jar');
  await phone.see('First of 0');
  const { pixels, width } = phone.picture;
  const row = (y) => [0, 1, 2, 3].map((x) => (pixels[y * width + x] & 0xffffff ? 0 : 1)).join('');
  expect([phone.view.device, row(0), row(1)]).toEqual(['palm-v', '1100', '0110']);
  await phone.press('LEFT');
  await phone.tap(7, 150);
  await phone.call('1s');
  await phone.see('Second at 7,150');
  expect(phone.view.text).toEqual(['Second', 'Second at 7,150']);
});
