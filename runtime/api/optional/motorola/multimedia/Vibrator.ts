import { TimerTask } from '#api/java/util/TimerTask';
import { within } from '#api/javax/microedition/media/arguments';
import { vibrate } from '#api/javax/microedition/media/effects';
import { type Phone, currentPhone } from '#kernel';

class Motor {
  silent = false;
  #next: { cancel(): void } | null = null;

  constructor(private readonly phone: Phone) {}

  /** With a pause, it runs again and again. */
  run(duration: number, pause?: number): void {
    this.#next?.cancel();
    vibrate(this.silent ? 0 : duration);
    if (pause !== undefined) this.#next = this.phone.after(duration + pause, () => this.run(duration, pause));
  }
}

const motor = (): Motor => currentPhone().service(Motor);
const vibrateTime = (time: number): number => within(time, 1, Vibrator.MAX_VIBRATE_TIME, 'time');

/** The vibrator of a Motorola handset. Times are in milliseconds. */
export class Vibrator extends TimerTask {
  static readonly MAX_VIBRATE_TIME = 300000;
  static readonly MIN_PAUSE_TIME = 2000;
  static readonly VIBRATE_SILENT = 0;
  static readonly VIBRATE_SHORT = 1;
  static readonly VIBRATE_LONG = 2;
  static readonly VIBRATE_2SHORT = 3;
  static readonly VIBRATE_SHORT_LONG = 4;
  static readonly VIBRATE_PULSE = 5;

  private constructor() {
    super();
  }

  static vibrateFor(timeInMs: number): void {
    motor().run(vibrateTime(timeInMs));
  }

  static vibratePeriodically(timeOnInMs: number, timeOffInMs = timeOnInMs): void {
    motor().run(vibrateTime(timeOnInMs), within(timeOffInMs, Vibrator.MIN_PAUSE_TIME, 0x7fffffff, 'pause'));
  }

  static vibratorOn(): void {
    motor().run(Vibrator.MAX_VIBRATE_TIME);
  }

  static vibratorOff(): void {
    motor().run(0);
  }

  /** Every tone but `VIBRATE_SILENT` is one steady vibration. */
  static setVibrateTone(tone: number): void {
    motor().silent =
      within(tone, Vibrator.VIBRATE_SILENT, Vibrator.VIBRATE_PULSE, 'tone') === Vibrator.VIBRATE_SILENT;
  }

  /** The handset's own timer calls this. No midlet can get an instance. */
  run(): void {}
}
