import * as v from 'valibot';
import { EXPECTED_HEAP, EXPECTED_SCREEN, heapIn, screenIn } from '#driver/session/settings';
import { cpuSpeed, text, variables } from '#driver/steps/steps';
import { epochOf } from '#driver/steps/units';

const MAX_PHONES = 16;

const oneOrMore = v.union(
  [v.string(), v.pipe(v.array(v.string()), v.nonEmpty('expected at least one'))],
  'expected a name or a list of names',
);
const described = <S extends v.GenericSchema>(description: string, schema: S) =>
  v.optional(v.pipe(schema, v.description<v.InferOutput<S>, string>(description)));

const checkedBy = (expected: string, read: (text: string) => unknown) =>
  v.pipe(
    v.string(expected),
    v.check((given) => read(given) !== undefined, expected),
  );
const texts = v.record(v.string(), v.string('expected a text'), 'expected names that each have a text');

const settings = {
  screen: described("Changes the handset's screen, such as 208x208.", checkedBy(EXPECTED_SCREEN, screenIn)),
  heap: described("Changes the handset's heap, such as 3MB.", checkedBy(EXPECTED_HEAP, heapIn)),
  properties: described('System properties, such as microedition.locale.', texts),
  attributes: described('Attributes of the suite, as if they stood in its JAD.', texts),
  cpu: described(
    "Multiplies the handset's speed. With `ideal`, only drawing and waiting take time.",
    cpuSpeed,
  ),
  entry: described('Which midlet of a suite. The default is MIDlet-1.', text),
  saves: described('A file from `softkey saves export` to start from, as a path from this file.', v.string()),
};

const phone = v.strictObject({ midlet: v.string(), device: v.optional(v.string()), ...settings });

export const flowSchema = v.strictObject({
  format: described(
    'The version of the flow format.',
    v.literal(1, 'expected 1, the newest format that this Softkey reads'),
  ),
  name: described('What the flow shows, for reports.', text),
  midlet: described(
    'A built-in name or a path from this file. Each build in a list must match the same screenshots.',
    oneOrMore,
  ),
  devices: described(
    'Handset ids or profile files, or `all`. The default is one that suits the midlet.',
    oneOrMore,
  ),
  phones: described(
    'Several phones by name, in place of `midlet` and `devices`.',
    v.pipe(v.record(v.string(), phone), v.minEntries(1), v.maxEntries(MAX_PHONES)),
  ),
  vars: described('Values for ${name} in this flow and in the steps that it includes.', variables),
  state: described(
    'A save state to start from, as a path from this file. It decides the handset.',
    v.string(),
  ),
  seed: described(
    'Seeds all randomness.',
    v.pipe(
      v.union([v.number(), v.pipe(v.string(), v.regex(/^-?\d+$/))], 'expected a whole number'),
      v.transform(Number),
      v.integer(),
    ),
  ),
  date: described(
    "The phone's date at launch, such as 2007-06-15T12:00.",
    v.pipe(
      v.string(),
      v.check((date) => !Number.isNaN(epochOf(date)), 'expected a date such as 2007-06-15T12:00'),
    ),
  ),
  ...settings,
  steps: v.unknown(),
});

export type FlowPhone = v.InferOutput<typeof phone>;
export type FlowHeader = Omit<v.InferOutput<typeof flowSchema>, 'steps'>;
