// What the history of a state from someone else may hold. Its inputs are checked as the steps of a flow are.
import * as v from 'valibot';
import type { Input } from '#driver/session/input';
import { API_STEPS, loggedValue } from '#driver/steps/api-steps';
import { cannedReplyOf, replyStepOf } from '#driver/steps/request-steps';
import { VERBS } from '#driver/steps/steps';
import { KEY_NAMES } from '#kernel';
import type { CannedReply } from '#kernel/canned-reply';
import { type EntryKind, type PackedHistory, unpackHistory } from './packed-history';
import type { HistoryEntry } from './state';

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const point = v.strictTuple([whole(-9999, 9999), whole(-9999, 9999)]);
const key = v.picklist(KEY_NAMES);
const signal = v.picklist(['ring', 'hangUp', 'quit', 'relaunch', 'cutLink']);
const { paste, cpu, inRange, remote, sms, setField, refuseWrite } = VERBS;

/** Each gives the checked value of an input, or throws. */
const CHECKS = new Map<string, (value: unknown) => unknown>([
  ...Object.entries({
    down: key,
    up: key,
    touch: point,
    slide: point,
    lift: point,
    paste,
    cpu,
    inRange,
    remote,
    sms,
    setField,
    refuseWrite,
  }).map(([name, schema]) => [name, v.parser(schema)] as const),
  ['reply', (value) => cannedReplyOf(v.parse(VERBS.reply, replyStepOf(value as CannedReply)))],
  ...Object.keys(API_STEPS).map((name) => {
    const schema = VERBS[name as keyof typeof VERBS];
    return [name, (value: unknown) => loggedValue(name, v.parse(schema, value), refuseFile)] as const;
  }),
]);

const peer = v.object({ host: v.string(), port: whole(0, 65535) });
const certificate = v.object({
  ...v.entriesFromList(['subject', 'issuer', 'version', 'algorithm', 'serialNumber'], v.string()),
  ...v.entriesFromList(['notBefore', 'notAfter'], v.number()),
});
const networkEvent = v.variant('type', [
  v.object({
    type: v.literal('opened'),
    local: peer,
    remote: v.optional(peer),
    tls: v.optional(v.object({ version: v.string(), cipherSuite: v.string(), certificate })),
    response: v.optional(
      v.object({
        status: whole(0, 999),
        message: v.string(),
        headers: v.array(v.strictTuple([v.string(), v.string()])),
      }),
    ),
  }),
  v.object({ type: v.literal('failed'), message: v.string(), cause: v.optional(v.string()) }),
  v.object({ type: v.literal('data'), data: v.string(), from: v.optional(peer) }),
  v.object({ type: v.literal('accepted'), channel: v.string() }),
  v.object({ type: v.literal('ended') }),
]);

const inputKind = v.object({ phone: whole(0, Infinity), input: v.unknown() });
const otherKind = v.union([
  v.object({ hashes: v.array(v.string()) }),
  v.object({ answer: v.nullable(v.array(networkEvent)) }),
]);

function refuseFile(): never {
  throw new Error('it names a file');
}

function checkedInput(input: unknown): Input {
  if (typeof input === 'string') return v.parse(signal, input);
  const [[name, value]] = Object.entries(input as object);
  const check = CHECKS.get(name);
  if (check === undefined) throw new Error('there is no such input');
  return { [name]: check(value) } as Input;
}

function checkedKind(kind: unknown, phones: number): EntryKind {
  if (!v.is(inputKind, kind)) return v.parse(otherKind, kind);
  if (kind.phone >= phones) throw new Error('there is no such phone');
  return { phone: kind.phone, input: checkedInput(kind.input) };
}

/** Throws an error that says which entry is wrong. `end` is the state's time. */
export function checkedHistory(packed: PackedHistory, phones: number, end: number): HistoryEntry[] {
  const { order, gaps } = packed;
  const unchecked = v.parse(v.array(v.unknown()), JSON.parse(packed.kinds));
  const kinds = Array.from<EntryKind | undefined>({ length: unchecked.length });
  for (let at = 0, time = 0; at < order.length; at++) {
    try {
      time += gaps[at];
      if (!Number.isInteger(time) || time < 0 || time > end) throw new Error('it lies outside the run');
      kinds[order[at]] ??= checkedKind(unchecked[order[at]], phones);
    } catch (cause) {
      throw new Error(`entry ${at + 1} of its log is not valid`, { cause });
    }
  }
  return unpackHistory(packed, kinds as EntryKind[]);
}
