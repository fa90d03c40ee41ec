import type { Blocking } from '#kernel';

export interface TelephonyListener {
  ring(): Blocking<void>;
  hungup(): Blocking<void>;
}

export interface RingStateListener {
  ringStarted(): Blocking<void>;
  ringStopped(): Blocking<void>;
}

/** An emulated handset gets no mail, so it is never called. */
export interface MailListener {
  received(kind: number): Blocking<void>;
}

export const MailListener = Object.freeze({ SMS: 1, MMS: 2, CBS: 3, WEB: 4 });

/** An emulated handset has no alarms of its user's, so it is never called. */
export interface ScheduledAlarmListener {
  notice(comment: string): Blocking<void>;
}
