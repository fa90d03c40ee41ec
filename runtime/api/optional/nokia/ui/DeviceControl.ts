import { currentPhone } from '#kernel';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Window } from '#api/ui/window';

/** The backlight and the vibrator. */
export class DeviceControl {
  static readonly KEYMAT_DEFAULT = 0;
  static readonly KEYMAT_NUMERIC = 1;
  static readonly KEYMAT_ALPHANUMERIC = 2;
  static readonly KEYMAT_OFF = 3;

  private constructor() {}

  /** Sets light 0, the backlight, to a level from 0 to 100, and leaves it there. */
  static setLights(num: number, level: number): void {
    if (num !== 0) throw new IllegalArgumentException(`No light ${num}`);
    const effect = { kind: 'backlight', duration: 0, level: percentage(level) } as const;
    currentPhone().host.effect?.(effect);
  }

  /** Flashes the lights for `duration` milliseconds. Zero stops them. */
  static flashLights(duration: number): void {
    const effect = { kind: 'backlight', duration: milliseconds(duration) } as const;
    currentPhone().host.effect?.(effect);
  }

  /** `freq` is from 0, which is still, to 100. */
  static startVibra(freq: number, duration: number): void {
    const time = milliseconds(duration);
    const effect = { kind: 'vibrate', duration: percentage(freq) === 0 ? 0 : time } as const;
    currentPhone().host.effect?.(effect);
  }

  static stopVibra(): void {
    DeviceControl.startVibra(0, 0);
  }

  /** The seconds since the last input. It is part of later Nokia UI, as is the next method. */
  static getUserInactivityTime(): number {
    const phone = currentPhone();
    return Math.floor((phone.now - phone.service(Window).lastInputAt) / 1000);
  }

  static resetUserInactivityTime(): void {
    const phone = currentPhone();
    phone.service(Window).lastInputAt = phone.now;
  }
}

function percentage(value: number): number {
  if (!(value >= 0 && value <= 100)) throw new IllegalArgumentException(`${value} is not from 0 to 100`);
  return value | 0;
}

function milliseconds(duration: number): number {
  if (!(duration >= 0)) throw new IllegalArgumentException(`A duration cannot be ${duration}`);
  return Math.trunc(duration);
}
