import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';

// Softkey 0.1.0 wrote these files, and showed these texts.
test.each([
  ['basketball', [{ press: 'FIRE' }, { select: 'Continue' }], ['0', '01:40', '4']],
  [
    'conkaz',
    [{ select: 'View conker bag' }, { select: 'Rocky' }, { select: 'View conker details' }],
    ['Health: 558', 'Diameter: 184', 'Weight: 174', 'String length: 392'],
  ],
  ['deep-space', [{ see: 'Press fire' }], ['Hi 1510']],
  ['pong', [{ command: 'Menu' }, { select: 'High scores' }], ['Arcade 10']],
])('%s opens what its first release saved', async (game, steps, texts) => {
  const phone = await launch(game, { saves: `test/midlets/saves-0.1/${game}.saves` });
  await phone.steps(steps);
  expect(phone.screen.text.map((line) => line.trim())).toEqual(expect.arrayContaining(texts));
});
