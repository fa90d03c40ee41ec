import type { Effect } from '#kernel';
import { showInfo } from './notices';
import { settings } from './settings';

/** Does what a phone does besides showing and sounding, as far as a browser can. */
export function perform(effect: Effect): void {
  if (effect.kind === 'vibrate' && settings.value.vibration && 'vibrate' in navigator) {
    navigator.vibrate(effect.duration);
  } else if (effect.kind === 'platformRequest' && effect.url !== '') {
    // The old addresses have new owners, so the page shows one and follows none.
    showInfo(`The game wants to open ${effect.url.slice(0, 200)}`);
  }
}
