import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { ENDLESS_VIBRATION_MS, switchBacklight, vibrate } from '#api/javax/microedition/media/effects';
import { Window } from '#api/ui/window';
import { KEY_NAMES, type KeyName, type Phone, charge, currentPhone } from '#kernel';
import type { MailListener, RingStateListener, ScheduledAlarmListener, TelephonyListener } from './listeners';

/** The keys by their bits in the key state. */
const KEY_BITS: readonly KeyName[] = [
  ...KEY_NAMES.slice(0, 12),
  'UP',
  'LEFT',
  'RIGHT',
  'DOWN',
  'FIRE',
  'SOFT1',
  'SOFT2',
];
/** With eight directions, two arrows that are down together count as the key between them. */
const DIAGONALS: readonly (readonly KeyName[])[] = [
  ['UP', 'RIGHT'],
  ['UP', 'LEFT'],
  ['DOWN', 'RIGHT'],
  ['DOWN', 'LEFT'],
];
const FIRST_DIAGONAL_BIT = 20;
const POLL_CYCLES = 20;
const MAX_INT = 0x7fffffff;

const bitOf = (key: KeyName): number => (KEY_BITS.includes(key) ? 1 << KEY_BITS.indexOf(key) : 0);

/** The backlight, the vibrator and the state of the keys. */
export class DeviceControl {
  static readonly BATTERY = 1;
  static readonly FIELD_INTENSITY = 2;
  static readonly KEY_STATE = 3;
  static readonly VIBRATION = 4;
  static readonly BACK_LIGHT = 5;
  static readonly EIGHT_DIRECTIONS = 6;

  readonly #phone: Phone;
  readonly #active = new Set<number>();
  readonly #repeatingKeys = new Set<number>();
  #blinksUntil = 0;
  #telephonyListener: TelephonyListener | null = null;
  #ringStateListener: RingStateListener | null = null;

  constructor(phone: Phone) {
    this.#phone = phone;
    phone.service(Window).callWatchers.add((isRinging) => {
      phone.events.post(() => this.#telephonyListener?.[isRinging ? 'ring' : 'hungup']());
      phone.events.post(() => this.#ringStateListener?.[isRinging ? 'ringStarted' : 'ringStopped']());
    });
  }

  static getDefaultDeviceControl(): DeviceControl {
    return currentPhone().service(DeviceControl);
  }

  static setTelephonyListener(listener: TelephonyListener | null): void {
    DeviceControl.getDefaultDeviceControl().#telephonyListener = listener;
  }

  static setRingStateListener(listener: RingStateListener | null): void {
    DeviceControl.getDefaultDeviceControl().#ringStateListener = listener;
  }

  static setMailListener(_listener: MailListener | null): void {}

  static setScheduledAlarmListener(_listener: ScheduledAlarmListener | null): void {}

  /** The battery and the signal are always at 100 percent. */
  getDeviceState(deviceNo: number): number {
    charge(POLL_CYCLES);
    if (
      within(deviceNo, DeviceControl.BATTERY, DeviceControl.KEY_STATE, 'device') !== DeviceControl.KEY_STATE
    )
      return 100;
    const state = [...this.#phone.service(Window).keysDown].reduce((bits, key) => bits | bitOf(key), 0);
    if (!this.#active.has(DeviceControl.EIGHT_DIRECTIONS)) return state;
    return DIAGONALS.reduce((bits, [first, second], diagonal) => {
      const pair = bitOf(first) | bitOf(second);
      return (state & pair) === pair ? (bits & ~pair) | (1 << (FIRST_DIAGONAL_BIT + diagonal)) : bits;
    }, state);
  }

  isDeviceActive(deviceNo: number): boolean {
    return this.#active.has(checkSwitchable(deviceNo));
  }

  setDeviceActive(deviceNo: number, active: boolean): boolean {
    this.#active[active ? 'add' : 'delete'](checkSwitchable(deviceNo));
    if (deviceNo === DeviceControl.VIBRATION) vibrate(active ? ENDLESS_VIBRATION_MS : 0);
    if (deviceNo === DeviceControl.BACK_LIGHT) {
      this.#blinksUntil = 0;
      switchBacklight(active);
    }
    return true;
  }

  /** Flashes the backlight. The times are in milliseconds. */
  blink(lighting: number, extinction: number, repeat: number): void {
    const period = within(lighting, 0, 1000, 'time') + within(extinction, 0, MAX_INT, 'time');
    const duration = period * within(repeat, 0, MAX_INT, 'count');
    if (this.#phone.now < this.#blinksUntil) throw new IllegalStateException('The backlight is blinking');
    this.#blinksUntil = this.#phone.now + duration;
    this.#phone.host.effect?.({ kind: 'backlight', duration });
  }

  /** The setting is kept, but every key repeats whatever it says. */
  setKeyRepeatState(key: number, state: boolean): boolean {
    this.#repeatingKeys[state ? 'add' : 'delete']((key << 16) >> 16);
    return true;
  }

  getKeyRepeatState(key: number): boolean {
    return this.#repeatingKeys.has(key);
  }
}

function checkSwitchable(device: number): number {
  if (device >= DeviceControl.VIBRATION && device <= DeviceControl.EIGHT_DIRECTIONS) return device;
  throw new IllegalArgumentException(`Device ${device} cannot be switched`);
}
