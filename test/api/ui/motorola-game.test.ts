import { expect, test } from '@jest/globals';
import { GameScreen } from '#api/optional/motorola-game/index';
import { rig } from '#test/support/rig';

test('a GameScreen has only one Graphics', () => {
  const colour = rig().run(() => {
    const screen = new (class extends GameScreen {})();
    screen.getGraphics().setColor(0x123456);
    return screen.getGraphics().getColor();
  });
  expect(colour).toBe(0x123456);
});
