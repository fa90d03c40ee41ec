import { showInfo } from '../notices';
import { activePhone, current, gameSettings, heldKeys } from '../player';
import { keysOfPad } from './gamepad-keys';

/** Browsers have no events for gamepad buttons. This is twice in each frame of a 60 Hz display. */
const POLL_MS = 8;

function poll(): void {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const phones = current.value?.setup.phones.length ?? 1;
  pads.forEach((pad, order) => {
    const phone = pads.length > 1 ? order % phones : activePhone.value;
    const keys = document.hasFocus() ? keysOfPad(pad, gameSettings.value.directions ?? 'arrows') : [];
    heldKeys.hold(`pad ${pad.index}`, phone, keys);
  });
}

/** With two phones and two gamepads, each gamepad has its own phone. */
export function listenToGamepads(): void {
  let polling: number | undefined;
  addEventListener('gamepadconnected', () => {
    showInfo('Gamepad connected.');
    polling ??= window.setInterval(poll, POLL_MS);
  });
  addEventListener('gamepaddisconnected', ({ gamepad }) => heldKeys.release(`pad ${gamepad.index}`));
}
