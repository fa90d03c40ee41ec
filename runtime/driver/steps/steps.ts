// What a step may say. Flows, `--steps` and `softkey/test` are all checked here, and the JSON schema is made from it.
import * as v from 'valibot';
import type { SchemaKit } from '#api/api-step';
import { IDEAL } from '#kernel/cpu';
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

/** A handset's speed from its launch. */
export const cpuSpeed = v.union(
  [
    cpuFactor,
    v.pipe(
      v.literal('ideal'),
      v.transform(() => IDEAL),
    ),
  ],
  'expected a factor from 0.0001 to 1000, or ideal',
);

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

const pattern = v.pipe(
  text,
  v.check(
    (source) => patternFault(source) === null,
    ({ input }) => `expected a regular expression (${patternFault(input)})`,
  ),
);
const sought = v.union(
  [
    text,
    v.strictObject({ text, within: v.optional(duration) }),
    v.strictObject({ matches: pattern, ignoreCase: v.optional(v.boolean()), within: v.optional(duration) }),
  ],
  'expected a text, { text, within } or { matches, within }',
);
const bytes = v.union(
  [
    v.string(),
    v.array(whole(0, 255)),
    v.strictObject({ file: text }),
    v.strictObject({
      base64: v.pipe(
        v.string(),
        v.regex(/^[A-Za-z0-9+/]*={0,2}$/, 'expected base64'),
        v.check(({ length }) => length % 4 === 0, 'expected base64'),
      ),
    }),
  ],
  'expected a text, a list of bytes, { file } or { base64 }',
);
const turn = v.union(
  [
    v.strictObject({ send: bytes }),
    v.strictObject({ expect: bytes }),
    v.strictObject({ read: v.union([whole(1, 2 ** 31), v.literal('any')]) }),
    v.strictObject({ wait: duration }),
    v.strictObject({ error: text }),
    v.literal('close'),
  ],
  'expected one of send, expect, read, wait, error and close',
);
const screenshotName = v.pipe(
  text,
  v.regex(/^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,99}$/, 'a screenshot is named as a file is, with no folder'),
  v.transform((name) => name.replace(/\.png$/i, '')),
);
const area = v.strictTuple(
  [whole(0, 9999), whole(0, 9999), whole(1, 9999), whole(1, 9999)],
  'expected [x, y, width, height]',
);
export const mask = v.union([area, v.array(area)], 'expected [x, y, width, height], or a list of those');
export const variables = v.record(
  v.pipe(v.string(), v.regex(/^[A-Za-z_][\w-]*$/, 'expected a name of letters, digits and dashes')),
  v.pipe(v.union([v.string(), v.number()], 'expected a text'), v.transform(String)),
);
/** What a server gives, be it a `reply` step or a test's function. */
export const ANSWER = {
  status: v.optional(whole(100, 599)),
  message: v.optional(v.string()),
  headers: v.optional(v.record(v.string(), v.union([text, v.array(text)], 'expected a text'))),
  body: v.optional(bytes),
  delay: v.optional(duration),
  error: v.optional(text),
};

function patternFault(source: string): string | null {
  try {
    RegExp(source);
    return null;
  } catch (error) {
    return (error as Error).message.split(': ').at(-1)!;
  }
}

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
  image: v.union(
    [v.string(), v.strictObject({ base64: v.pipe(v.string(), v.base64()) })],
    'expected an image file',
  ),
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
  see: described('Waits until the screen shows a text: for 10 s of phone time, or `within`.', sought),
  notSee: described('Waits until the screen does not show a text.', sought),
  seeOutput: described('Waits until the midlet has printed a text to System.out.', sought),
  seeImage: described(
    'Waits until a picture shows anywhere on the screen. Its transparent pixels match anything.',
    v.union([text, v.strictObject({ file: text, within: v.optional(duration) })]),
  ),
  screenshot: described(
    'Compares the screen with the stored PNG of this name, but for the areas of `mask`.',
    v.union(
      [screenshotName, v.strictObject({ name: screenshotName, mask })],
      'a screenshot is named as a file is, with no folder, or is { name, mask }',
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
  setField: described(
    "Sets a number, a boolean or a String in a Java midlet, by its path in the player's Develop tab.",
    v.strictObject({
      path: v.pipe(v.array(text), v.nonEmpty()),
      value: v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String)),
    }),
  ),
  refuseWrite: described(
    "Makes the disk refuse the handset's write of this number, counted from 1: as full, unless `full` is false.",
    v.strictObject({ number: whole(1, 2 ** 31), full: v.optional(v.boolean()) }),
  ),
  reply: described(
    'Stands in for the server at a URL, in which * stands for any text.',
    v.strictObject({
      url: v.string(),
      method: v.optional(v.string()),
      whenSent: v.optional(bytes),
      times: v.optional(whole(1, MAX_REPEATS)),
      ...ANSWER,
      conversation: v.optional(v.array(turn)),
    }),
  ),
  replay: described('Answers requests as a HAR file recorded them.', text),
  seeRequest: described(
    'Waits until the midlet has sent a request with this URL, method, headers or data.',
    v.union(
      [
        text,
        v.strictObject({
          url: v.optional(text),
          method: v.optional(text),
          headers: v.optional(v.record(v.string(), text)),
          body: v.optional(bytes),
          matches: v.optional(pattern),
          count: v.optional(whole(0, MAX_REPEATS)),
          within: v.optional(duration),
        }),
      ],
      'expected a URL, or { url, method, headers, body, matches, count, within }',
    ),
  ),
  include: described(
    'Plays the steps of another file, with these values for its variables.',
    v.union(
      [text, v.strictObject({ file: text, vars: v.optional(variables) })],
      'expected a file, or { file, vars }',
    ),
  ),
  ...API_VERBS,
};

export const repeatCount = whole(0, MAX_REPEATS);

/** The steps that are only a name. */
export const BARE_VERBS = {
  restart: 'Exits, launches again and waits for the first screen. Record stores stay.',
  responds: 'Tries every key, and fails if the picture stays the same for them and for 10 s more.',
  clear: 'Waits for a text field and erases its text.',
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

/** A checked step. `path` leads to it in its flow, or to the `include` that brought it from `place`. */
export type Step = { readonly path: readonly (string | number)[]; readonly place?: string } & (
  | { [V in Verb]: { readonly verb: V; readonly value: Checked<V> } }[Verb]
  | { readonly verb: BareVerb; readonly value?: undefined }
  | { readonly verb: 'repeat'; readonly value: { readonly times: number; readonly steps: readonly Step[] } }
);
