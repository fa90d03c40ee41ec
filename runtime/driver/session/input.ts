import type { ApiSteps } from '#api/api-step';
import type { KeyName } from '#kernel';
import type { CannedReply } from '#kernel/canned-reply';

/** A place on the screen, in pixels from its top left. */
export type Point = readonly [x: number, y: number];

/** A handset's writes and removals count from 1, over all its launches. The disk is full unless `full` is false. */
export interface RefusedWrite {
  readonly number: number;
  readonly full?: boolean;
}

/** One thing done to a handset, in no time. Each is also a step of a flow, so a log of them is a flow. */
export type Input =
  | { readonly down: KeyName }
  | { readonly up: KeyName }
  | { readonly touch: Point }
  | { readonly slide: Point }
  | { readonly lift: Point }
  | { readonly paste: string }
  | 'ring'
  | 'hangUp'
  | 'quit'
  | 'relaunch'
  | { readonly cpu: number }
  | { readonly inRange: boolean }
  | 'cutLink'
  | { readonly remote: { readonly address: number; readonly command: number } }
  | { readonly sms: { readonly port: number; readonly text: string; readonly from?: string } }
  | { readonly setField: { readonly path: readonly string[]; readonly value: string } }
  | { readonly refuseWrite: RefusedWrite }
  | { readonly reply: CannedReply }
  | { [Name in keyof ApiSteps]: { readonly [Only in Name]: ApiSteps[Name] } }[keyof ApiSteps];

/** An input with the phone time at which it came, and the index of its handset. Plain data. */
export interface TimedInput {
  readonly time: number;
  readonly phone: number;
  readonly input: Input;
}
