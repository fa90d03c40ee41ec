// The file that `--save-state` and the player's Export write. docs/internals/checkpoints.md gives its layout.
import { Tokenizer } from 'cborg';
import { decode, encode } from 'cborg/extended';
import * as v from 'valibot';
import { parseProfile } from '#devices/schema';
import { InputError } from '#kernel/input-error';
import { LIMITS, formatBytes } from '#suite/limits';
import { suiteOf } from '#suite/suite';
import { gunzip, gzip } from './gzip';
import { checkedHistory } from './history-schema';
import { packHistory } from './packed-history';
import type { LabelledState } from './state';
import { partOf } from './stores';

const FORMAT = 1;
/** Of the file, and of what it unpacks to. */
export const MAX_STATE_BYTES = 256 * 1024 * 1024;
const MAX_HOURS = 1000;
const MAX_PHONES = 16;
const MAX_STORE_ENTRIES = 100_000;
const MAX_STORE_PREFIXES = 10_000;
const MAX_NAME = 200;
const MAX_LOG_ENTRIES = 5_000_000;
/** A value takes one or two bytes in a file and up to a hundred in memory, so the limit on size is not enough. */
const MAX_VALUES = 4_000_000;
const MAX_PROFILE_LENGTH = 1024 * 1024;

const bytes = v.custom<Uint8Array<ArrayBuffer>>(
  (value) => ArrayBuffer.isView(value) && 'length' in value && value.length === value.byteLength,
);
const typedArray = <T>(type: string) =>
  v.custom<T>((value) => ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === type);
const between = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const listOf = <S extends v.GenericSchema>(schema: S, most: number) =>
  v.pipe(v.array(schema), v.maxLength(most));
const byName = <S extends v.GenericSchema>(schema: S) =>
  listOf(v.strictTuple([v.string(), schema]), LIMITS.entries);
const key = listOf(v.pipe(v.string(), v.maxLength(1000)), 16);
const stores = v.pipe(
  v.object({
    scope: listOf(key, MAX_STORE_PREFIXES),
    entries: listOf(v.strictTuple([key, bytes]), MAX_STORE_ENTRIES),
  }),
  v.check(({ scope, entries }) => partOf(scope, entries).entries.length === entries.length),
);

const envelopeSchema = v.object({
  softkeyState: v.number(),
  state: bytes,
  checkpoint: v.optional(bytes),
  signature: v.optional(bytes),
});

const stateSchema = v.object({
  suite: v.object({ attributes: byName(v.string()), files: byName(bytes), unreadable: byName(v.string()) }),
  phones: v.pipe(
    listOf(
      v.object({
        profile: v.pipe(v.string(), v.maxLength(MAX_PROFILE_LENGTH)),
        entry: v.nullable(v.string()),
      }),
      MAX_PHONES,
    ),
    v.nonEmpty(),
  ),
  seed: v.pipe(v.number(), v.integer()),
  epoch: v.nullable(between(-8.64e15, 8.64e15)),
  cpu: v.union([v.literal(0), between(0.0001, 1000)]),
  network: v.boolean(),
  time: v.pipe(v.number(), v.integer(), v.minValue(0)),
  start: stores,
  end: stores,
  history: v.object({
    kinds: v.string(),
    order: typedArray<Uint32Array>('Uint32Array'),
    gaps: typedArray<Float64Array>('Float64Array'),
  }),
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

/** Every phone must run the same suite, as those of the player and the command do. */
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
  const [
    {
      suite: { attributes, files, unreadable = [] },
    },
  ] = setup.phones;
  const storesOf = ({ scope, entries }: LabelledState['start']): object => ({
    scope,
    entries: entries.map(([each, data]) => [each, new Uint8Array(data)]),
  });
  return encode({
    suite: { attributes: [...attributes], files: [...files], unreadable: [...unreadable] },
    phones: setup.phones.map(({ profile, entry = null }) => ({ profile: JSON.stringify(profile), entry })),
    seed: setup.seed,
    epoch: setup.epoch ?? null,
    cpu: setup.cpu,
    network: setup.network,
    time,
    start: storesOf(start),
    end: storesOf(end),
    history: packHistory(history),
    savedAt,
    name: name ?? null,
    picture,
  }) as Envelope['state'];
}

export function packEnvelope(envelope: Envelope): Promise<Uint8Array> {
  return gzip(encode({ softkeyState: FORMAT, ...envelope }));
}

function overLimit(fileName: string, limit: string): InputError {
  return new InputError(`${fileName}: the save state is over the limit of ${limit}`);
}

function checkValueCount(count: number, fileName: string): void {
  if (count > MAX_VALUES) throw overLimit(fileName, `${MAX_VALUES / 1e6} million values`);
}

function decodeBounded(cbor: Uint8Array, fileName: string): unknown {
  const tokens = new Tokenizer(cbor);
  for (let count = 0; !tokens.done(); tokens.next()) checkValueCount(++count, fileName);
  return decode(cbor);
}

/** Every value but the first follows one of these marks. */
function checkJsonBounds(json: string, fileName: string): void {
  const marks = /[[{,]/g;
  for (let count = 0; marks.test(json);) checkValueCount(++count, fileName);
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
    if (error instanceof RangeError) throw overLimit(fileName, formatBytes(MAX_STATE_BYTES));
    throw new InputError(`${fileName}: the save state is damaged or cut short`);
  });
  let content: { softkeyState: unknown };
  try {
    content = v.parse(v.looseObject({ softkeyState: v.number() }), decodeBounded(unpacked, fileName));
  } catch (error) {
    throw error instanceof InputError ? error : notOne;
  }
  if (content.softkeyState !== FORMAT)
    throw new InputError(`${fileName}: the save state needs a newer Softkey`);
  const { success, output } = v.safeParse(envelopeSchema, content);
  if (!success) throw notOne;
  return output;
}

/** Checks all of it, whoever made it. */
export function decodeState(state: Uint8Array, fileName: string): LabelledState {
  try {
    const {
      suite: parts,
      phones,
      seed,
      epoch,
      cpu,
      network,
      history,
      name,
      ...rest
    } = v.parse(stateSchema, decodeBounded(state, fileName));
    if (rest.time > MAX_HOURS * 3_600_000) throw overLimit(fileName, `${MAX_HOURS} hours`);
    if (history.order.length > MAX_LOG_ENTRIES)
      throw overLimit(fileName, `${MAX_LOG_ENTRIES / 1e6} million inputs`);
    checkJsonBounds(history.kinds, fileName);
    const files = new Map(parts.files.map(([path, data]) => [path, new Uint8Array(data)]));
    const suite = suiteOf(new Map(parts.attributes), files, { unreadable: new Map(parts.unreadable) });
    const setups = phones.map(({ profile, entry }) => ({
      suite,
      profile: parseProfile(profile, fileName),
      entry: entry ?? undefined,
    }));
    return {
      ...rest,
      setup: { phones: setups, seed, epoch: epoch ?? undefined, cpu, network },
      history: checkedHistory(history, phones.length, rest.time),
      name: name ?? undefined,
    };
  } catch (error) {
    throw damaged(fileName, error);
  }
}
