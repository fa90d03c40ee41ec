import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { BUILT_IN } from '#tools/node/open-midlet';

test.each(BUILT_IN)('%s opens on a canvas, on the handset that it looks best on', async (game) => {
  const phone = await launch(game);
  await phone.wait('500ms');
  expect([phone.view.device, phone.screen.kind]).toEqual([
    game === 'iceblox' ? 'palm-v' : 'nokia-6300',
    'canvas',
  ]);
});
