import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Form } from '#api/javax/microedition/lcdui/index';
import { GameScreen, SoundEffect } from '#api/optional/motorola-game/index';
import { rig } from '#test/support/rig';
import { screenRig } from './screen-rig';

test('a GameScreen has only one Graphics', () => {
  const colour = rig().run(() => {
    const screen = new (class extends GameScreen {})();
    screen.getGraphics().setColor(0x123456);
    return screen.getGraphics().getColor();
  });
  expect(colour).toBe(0x123456);
});

test('without key events no key is reported, and the key states still show it', () => {
  const { show, press, run } = screenRig();
  const codes = [];
  const screen = show(() =>
    Object.assign(new (class extends GameScreen {})(), { keyPressed: (code) => void codes.push(code) }),
  );
  press('STAR');
  run(() => screen.enableKeyEvents(false));
  press('STAR', 'UP');
  expect([codes, run(() => screen.getKeyStates())]).toEqual([
    [42],
    GameScreen.UP_KEY | GameScreen.GAME_C_KEY,
  ]);
});

test('sound effects are heard only while their screen is shown', () => {
  const events = [];
  const files = { 'a.wav': readFileSync('test/audio/files/pcm-16.wav') };
  const { show, run } = screenRig({}, { files, host: { sound: ({ kind }) => events.push(kind) } });
  const screen = show(() => new (class extends GameScreen {})());
  const effect = run(() => SoundEffect.createSoundEffect('/a.wav'));
  run(() => screen.playSoundEffect(effect, 100, 0));
  show(() => new Form('Other'));
  run(() => screen.playSoundEffect(effect, 100, 0));
  expect(events).toEqual(['adjust', 'play', 'stop']);
});
