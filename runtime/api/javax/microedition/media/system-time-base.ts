import { handedOut } from '#api/handed-out';
import { currentPhone } from '#kernel';
import type { TimeBase } from './TimeBase';

/** The phone's clock. It is a per-phone service. */
export class SystemTimeBase implements TimeBase {
  static readonly interfaces = ['javax/microedition/media/TimeBase'];

  getTime(): number {
    return Math.floor(currentPhone().now * 1000);
  }
}

handedOut(SystemTimeBase);
