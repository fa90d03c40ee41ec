// What a step may say. Flows, `--steps` and `softkey/test` are all checked here, and the JSON schema is made from it.
import * as v from 'valibot';
import type { SchemaKit } from '#api/api-step';
import { KEY_NAMES } from '#kernel/profile';
import { API_STEPS, type ApiSteps } from './api-steps';
import { DURATION, MAX_DURATION_MS, SIZE, epochOf, millisecondsOf } from './units';

const MAX_REPEATS = 1_000_000;

/** Milliseconds with a unit, such as `500ms`, `2s`, `1.5m` or `1h`. */
export type Duration = `${number}${'ms' | 's' | 'm' | 'h'}` | (string & {});

const NEEDS_UNIT = 'expected a time with its unit, such as 500ms, 2s or 1m';
export const duration = v.pipe(
  v.string(NEEDS_UNIT),
  v.regex(DURATION, NEEDS_UNIT),
  v.check((text) => millisecondsOf(text) <= MAX_DURATION_MS, 'a time may be a year at most'),
);
const NEEDS_SIZE = 'expected a size with its unit, such as 500B, 64KB or 1.5MB';
const size = v.pipe(v.string(NEEDS_SIZE), v.regex(SIZE, NEEDS_SIZE));
const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
export const cpuFactor = v.pipe(v.number(), v.minValue(0.0001), v.maxValue(1000));

/** YAML reads `5` as a number, and a user means the text. */
export const text = v.pipe(
  v.union([v.string(), v.number()], 'expected a text'),
  v.transform(String),
  v.nonEmpty('the text is empty'),
);
const key = v.pipe(
  v.union(
    [v.picklist(KEY_NAMES), whole(0, 9)],
    `expected a key: ${KEY_NAMES.slice(10).join(', ')} or a digit`,
  ),
  v.transform((name) => String(name) as (typeof KEY_NAMES)[number]),
);
const keys = v.union(
  [key, v.array(key)],
  `expected a key or a list of keys: ${KEY_NAMES.slice(10).join(', ')} or a digit`,
);
const point = v.strictTuple([whole(0, 9999), whole(0, 9999)], 'expected [x, y]');
const awaited = v.union(
  [text, v.strictObject({ text, within: v.optional(duration) })],
  'expected a text, or { text, within }',
);

const described = <S extends v.GenericSchema>(description: string, schema: S) =>
  v.pipe(schema, v.description<v.InferOutput<S>, string>(description));

const SCHEMA_KIT: SchemaKit = {
  array: v.array,
  boolean: v.boolean,
  optional: v.optional,
  picklist: v.picklist,
  strictObject: v.strictObject,
  union: v.union,
  text,
  // YAML would read 012 as 12, and drop the plus sign of +44.
  phoneNumber: v.string('expected a phone number in quotes'),
  date: v.pipe(
    v.string(),
    v.check(
      (date) => !Number.isNaN(epochOf(date)),
      'expected a date, such as 2007-06-15 or 2007-06-15T12:30',
    ),
    v.transform((date) => new Date(epochOf(date)).toISOString()),
  ),
  file: v.union([v.string(), v.strictObject({ base64: v.pipe(v.string(), v.base64()) })], 'expected a file'),
  number: (least, most) => v.pipe(v.number(), v.minValue(least), v.maxValue(most)),
  whole,
};

const API_VERBS = Object.fromEntries(
  Object.entries(API_STEPS).map(([name, step]) => [
    name,
    described(step.description, step.schema(SCHEMA_KIT)),
  ]),
) as unknown as { [Name in keyof ApiSteps]: v.GenericSchema<ApiSteps[Name]> };

/** The steps that are a name and a value, but for `repeat`. */
export const VERBS = {
  press: described('Presses and releases a key, or each key of a list in turn.', keys),
  hold: described('Holds one key or several for a time.', v.strictObject({ key: keys, for: duration })),
  down: described('Puts one key or several down, in no time.', keys),
  up: described('Lets one key or several go, in no time.', keys),
  select: described('Moves to a list entry, choice or item with real key presses, and chooses it.', awaited),
  command: described('Chooses a command, through the options menu if need be.', awaited),
  type: described('Waits for a text field and types into it.', awaited),
  paste: described('Types a text in no time, without waiting for a field.', v.string()),
  tap: described('Touches the screen at [x, y] and lets go.', point),
  drag: described(
    'Drags the pointer from one point to another.',
    v.union([
      v.strictObject({ from: point, to: point, for: v.optional(duration) }),
      v.strictTuple([point, point]),
    ]),
  ),
  touch: described('Puts the pointer down at [x, y], in no time.', point),
  slide: described('Moves the pointer that is down to [x, y], in no time.', point),
  lift: described('Lifts the pointer at [x, y], in no time.', point),
  wait: described('Lets phone time pass.', duration),
  see: described('Waits until the screen shows a text: for 10 s of phone time, or `within`.', awaited),
  notSee: described('Waits until the screen does not show a text.', awaited),
  seeImage: described(
    'Waits until a picture shows anywhere on the screen. Its transparent pixels match anything.',
    v.union([text, v.strictObject({ file: text, within: v.optional(duration) })]),
  ),
  screenshot: described(
    'Compares the screen with the stored PNG of this name.',
    v.pipe(
      text,
      v.regex(/^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,99}$/, 'a screenshot is named as a file is, with no folder'),
      v.transform((name) => name.replace(/\.png$/i, '')),
    ),
  ),
  budget: described(
    'Runs for a time (2 s unless `for` says) and fails below a frame rate, or above a heap or store size.',
    v.strictObject({
      fps: v.optional(v.pipe(v.number(), v.minValue(0))),
      heap: v.optional(size),
      store: v.optional(size),
      for: v.optional(duration),
      on: v.optional(v.union([v.string(), v.array(v.string())])),
    }),
  ),
  call: described('An incoming call of this length.', duration),
  cpu: described("Multiplies the handset's speed from now on.", cpuFactor),
  phone: described('Says which phone the next steps act on.', text),
  inRange: described('Moves the phone into or out of Bluetooth range.', v.boolean()),
  remote: described(
    'Presses a button of an RC5 remote control.',
    v.strictObject({ address: whole(0, 31), command: whole(0, 63) }),
  ),
  sms: described(
    'Sends the phone a short message from outside.',
    v.strictObject({ port: whole(0, 65535), text: v.string(), from: v.optional(v.string()) }),
  ),
  refuseWrite: described(
    "Makes the disk refuse the handset's write of this number, counted from 1: as full, unless `full` is false.",
    v.strictObject({ number: whole(1, 2 ** 31), full: v.optional(v.boolean()) }),
  ),
  reply: described(
    'Supplies the reply to HTTP requests for a URL, in which * stands for any text.',
    v.strictObject({
      url: v.string(),
      method: v.optional(v.string()),
      status: v.optional(whole(100, 599)),
      headers: v.optional(v.record(v.string(), text)),
      body: v.optional(v.union([v.string(), v.array(whole(0, 255))])),
      delay: v.optional(duration),
    }),
  ),
  ...API_VERBS,
};

export const repeatCount = whole(0, MAX_REPEATS);

/** The steps that are only a name. */
export const BARE_VERBS = {
  restart: 'Exits, launches again and waits for the first screen. Record stores stay.',
  responds: 'Tries every key, and fails if the picture stays the same for them and for 10 s more.',
  relaunch: 'Begins a restart, in no time.',
  quit: 'Ends the midlet as the red key does, in no time.',
  ring: 'Begins an incoming call, in no time.',
  hangUp: 'Ends an incoming call, in no time.',
  cutLink: "Cuts the phone's Bluetooth links.",
} as const;

type Verbs = typeof VERBS;
export type Verb = keyof Verbs;
export type BareVerb = keyof typeof BARE_VERBS;
export type Written<V extends Verb> = v.InferInput<Verbs[V]>;
export type Checked<V extends Verb> = v.InferOutput<Verbs[V]>;

/** A step as it stands in a flow. */
export type WrittenStep =
  | BareVerb
  | { [V in Verb]: { [Only in V]: Written<V> } }[Verb]
  | { repeat: { times: number; steps: WrittenStep[] } };

/** A checked step. `path` leads to it in its document. */
export type Step = { readonly path: readonly (string | number)[] } & (
  | { [V in Verb]: { readonly verb: V; readonly value: Checked<V> } }[Verb]
  | { readonly verb: BareVerb; readonly value?: undefined }
  | { readonly verb: 'repeat'; readonly value: { readonly times: number; readonly steps: readonly Step[] } }
);
