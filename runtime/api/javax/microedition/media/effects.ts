import { currentPhone } from '#kernel';

/** Runs the vibrator for some milliseconds. 0 stops it. */
export function vibrate(duration: number): void {
  currentPhone().host.effect?.({ kind: 'vibrate', duration });
}

/** Turns the backlight on or off, and leaves it so. */
export function switchBacklight(on: boolean): void {
  currentPhone().host.effect?.({ kind: 'backlight', duration: 0, level: on ? 100 : 0 });
}

/** A vibration that nobody stops ends after this many milliseconds. */
export const ENDLESS_VIBRATION_MS = 300_000;
