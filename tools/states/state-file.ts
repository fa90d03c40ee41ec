// The file that `--save-state` and the player's Export write. docs/internals/checkpoints.md gives its layout.
import { decode, encode } from 'cborg/extended';
import * as v from 'valibot';
import { parseProfile } from '#devices/schema';
import { InputError } from '#kernel/input-error';
import { LIMITS, formatBytes } from '#suite/limits';
import { type Suite, suiteOf } from '#suite/suite';
import { gunzip, gzip } from './gzip';
import { checkedHistory } from './history-schema';
import type { LabelledState } from './state';

const FORMAT = 1;
/** Of the file, and of what it unpacks to. */
export const MAX_STATE_BYTES = 256 * 1024 * 1024;
const MAX_HOURS = 1000;
const MAX_PHONES = 16;
const MAX_STORE_ENTRIES = 100_000;
const MAX_NAME = 200;

const bytes = v.custom<Uint8Array<ArrayBuffer>>(
  (value) => ArrayBuffer.isView(value) && 'length' in value && value.length === value.byteLength,
);
const between = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const listOf = <S extends v.GenericSchema>(schema: S, most: number) =>
  v.pipe(v.array(schema), v.maxLength(most));
const byName = <S extends v.GenericSchema>(schema: S) =>
  listOf(v.strictTuple([v.string(), schema]), LIMITS.entries);
const key = listOf(v.pipe(v.string(), v.maxLength(1000)), 16);
const stores = v.object({
  scope: listOf(key, 10_000),
  entries: listOf(v.strictTuple([key, bytes]), MAX_STORE_ENTRIES),
});

const envelopeSchema = v.object({
  softkeyState: v.number(),
  state: bytes,
  checkpoint: v.optional(bytes),
  signature: v.optional(bytes),
});

const stateSchema = v.object({
  suites: listOf(
    v.object({ attributes: byName(v.string()), files: byName(bytes), unreadable: byName(v.string()) }),
    MAX_PHONES,
  ),
  phones: v.pipe(
    listOf(v.object({ suite: v.number(), profile: v.string(), entry: v.nullable(v.string()) }), MAX_PHONES),
    v.nonEmpty(),
  ),
  seed: v.pipe(v.number(), v.integer()),
  epoch: v.nullable(between(-8.64e15, 8.64e15)),
  cpu: v.union([v.literal(0), between(0.0001, 1000)]),
  network: v.boolean(),
  time: v.pipe(v.number(), v.integer(), v.minValue(0)),
  start: stores,
  end: stores,
  history: v.string(),
  savedAt: between(0, 8.64e15),
  name: v.nullable(
    v.pipe(
      v.string(),
      v.transform((name) => name.slice(0, MAX_NAME)),
    ),
  ),
  picture: v.pipe(v.string(), v.regex(/^data:image\/png;base64,[\w+/]*=*$/)),
});

/** The parts of a file. Only `state` means anything to another installation. */
export type Envelope = Omit<v.InferOutput<typeof envelopeSchema>, 'softkeyState'>;

export function encodeState({
  setup,
  time,
  start,
  end,
  history,
  savedAt,
  name,
  picture,
}: LabelledState): Envelope['state'] {
  const suites = [...new Set(setup.phones.map(({ suite }) => suite))];
  const storesOf = ({ scope, entries }: LabelledState['start']): object => ({
    scope,
    entries: entries.map(([each, data]) => [each, new Uint8Array(data)]),
  });
  return encode({
    suites: suites.map(({ attributes, files, unreadable = [] }) => ({
      attributes: [...attributes],
      files: [...files],
      unreadable: [...unreadable],
    })),
    phones: setup.phones.map(({ suite, profile, entry = null }) => ({
      suite: suites.indexOf(suite),
      profile: JSON.stringify(profile),
      entry,
    })),
    seed: setup.seed,
    epoch: setup.epoch ?? null,
    cpu: setup.cpu,
    network: setup.network,
    time,
    start: storesOf(start),
    end: storesOf(end),
    history: JSON.stringify(history, (field, value) => (field === 'answer' ? (value ?? null) : value)),
    savedAt,
    name: name ?? null,
    picture,
  }) as Envelope['state'];
}

export function packEnvelope(envelope: Envelope): Promise<Uint8Array> {
  return gzip(encode({ softkeyState: FORMAT, ...envelope }));
}

function damaged(fileName: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = v.isValiError(error)
    ? `its ${v.getDotPath(error.issues[0]) ?? 'content'} is not valid`
    : (error as Error).message;
  return new InputError(`${fileName}: the save state is damaged: ${cause}`);
}

export async function unpackEnvelope(file: Uint8Array, fileName: string): Promise<Envelope> {
  const notOne = new InputError(
    `${fileName}: not a save state. --save-state and the player's Export make one.`,
  );
  if (file[0] !== 0x1f || file[1] !== 0x8b) throw notOne;
  const unpacked = await gunzip(file, MAX_STATE_BYTES).catch((error: unknown) => {
    if (error instanceof RangeError)
      throw new InputError(
        `${fileName}: the save state is over the limit of ${formatBytes(MAX_STATE_BYTES)}`,
      );
    throw new InputError(`${fileName}: the save state is damaged or cut short`);
  });
  let content: { softkeyState: unknown };
  try {
    content = v.parse(v.looseObject({ softkeyState: v.number() }), decode(unpacked));
  } catch {
    throw notOne;
  }
  if (content.softkeyState !== FORMAT)
    throw new InputError(`${fileName}: the save state needs a newer Softkey`);
  const { success, output } = v.safeParse(envelopeSchema, content);
  if (!success) throw notOne;
  return output;
}

/** Checks all of it, unless this installation has signed it: a long log takes longer to check than to restore. */
export function decodeState(state: Uint8Array, fileName: string, isOwn = false): LabelledState {
  try {
    const { suites, phones, seed, epoch, cpu, network, history, name, ...rest } = v.parse(
      stateSchema,
      decode(state),
    );
    if (rest.time > MAX_HOURS * 3_600_000)
      throw new InputError(`${fileName}: the save state is over the limit of ${MAX_HOURS} hours`);
    const opened = suites.map(({ attributes, files, unreadable }): Suite =>
      suiteOf(new Map(attributes), new Map(files.map(([path, data]) => [path, new Uint8Array(data)])), {
        unreadable: new Map(unreadable),
      }),
    );
    const setupOf = ({ suite, profile, entry }: (typeof phones)[0]): LabelledState['setup']['phones'][0] => {
      if (!(suite in opened)) throw new Error('a phone has no suite');
      return { suite: opened[suite], profile: parseProfile(profile, fileName), entry: entry ?? undefined };
    };
    return {
      ...rest,
      setup: { phones: phones.map(setupOf), seed, epoch: epoch ?? undefined, cpu, network },
      history: isOwn ? JSON.parse(history) : checkedHistory(JSON.parse(history), phones.length, rest.time),
      name: name ?? undefined,
    };
  } catch (error) {
    throw damaged(fileName, error);
  }
}
