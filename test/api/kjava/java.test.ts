import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { Window } from '#api/ui/window';
import { loadJavaMidlet } from '#jvm/load';
import { andThen } from '#kernel';
import { fixtureFiles } from '#test/jvm/run-java';
import { rig } from '#test/support/rig';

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

test('a Java Spotlet with no main is made and given the focus', async () => {
  const { phone, run, advance } = rig({ files: await fixtureFiles('spotlet') });
  const window = phone.service(Window);
  run(() => andThen(loadJavaMidlet(phone, 'Plain'), (spotlet) => spotlet.startApp()));
  advance(10);
  run(() => window.keyDown('5'));
  advance(100);
  expect(window.describe().text).toEqual(['Key 53']);
});
