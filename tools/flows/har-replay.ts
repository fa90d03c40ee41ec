import * as v from 'valibot';
import type { Checked } from '#driver/steps/steps';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { MAX_EXPORT_BYTES } from '#suite/limits';
import { readUserText } from '#tools/node/files';
import { CODING_NAMES, codingsNamed, encodeBody } from './content-codings';
import { HAR_CREATOR, HAR_FORMAT } from './har';

type Reply = Checked<'reply'>;

const content = { text: v.optional(v.string()), encoding: v.optional(v.string()) };
const entrySchema = v.object({
  request: v.object({ method: v.string(), url: v.string() }),
  response: v.object({
    status: v.number(),
    statusText: v.optional(v.string()),
    headers: v.optional(v.array(v.object({ name: v.string(), value: v.string() })), []),
    content: v.optional(
      v.object({
        ...content,
        _codings: v.optional(v.array(v.picklist(CODING_NAMES))),
        _withheld: v.optional(v.boolean()),
      }),
      {},
    ),
  }),
  timings: v.optional(v.object({ wait: v.optional(v.number()) }), {}),
  _error: v.nullish(v.string()),
  _incomplete: v.optional(v.boolean()),
  _closed: v.optional(v.boolean()),
  _transfers: v.optional(
    v.array(v.object({ time: v.number(), direction: v.string(), size: v.number(), ...content })),
  ),
});
const harSchema = v.object({
  log: v.object({
    creator: v.optional(v.object({ name: v.string() })),
    _format: v.optional(v.pipe(v.number(), v.maxValue(HAR_FORMAT, 'it needs a newer Softkey'))),
    _forgotten: v.optional(v.number()),
    entries: v.array(entrySchema),
  }),
});

type Entry = v.InferOutput<typeof entrySchema>;

function bytesIn({ text = '', encoding }: Entry['response']['content']): Buffer {
  return Buffer.from(text, encoding === 'base64' ? 'base64' : 'utf8');
}

const asBody = (bytes: Buffer): { base64: string } => ({ base64: bytes.toString('base64') });
const durationOf = (ms = 0): string => formatDuration(Math.max(0, ms));

function httpReply({ request, response, _error }: Entry, isOurs: boolean): Omit<Reply, 'url'> {
  const { method } = request;
  if (response.status === 0 || _error) return { method, error: _error || 'The server did not answer' };
  const headers: Record<string, string[]> = Object.create(null);
  const stored = bytesIn(response.content);
  let codings = response.content._codings ?? [];
  for (const { name, value } of response.headers) {
    const lower = name.toLowerCase();
    // Browsers store a body decoded, and some proxies as it came.
    const named =
      lower === 'content-encoding'
        ? codingsNamed(value)
            .filter((each) => each !== 'br')
            .slice(0, 1)
        : [];
    if (!isOurs && named.length > 0 && stored.length > 0 && stored[0] !== 0x1f) codings = named;
    // The file holds the body whole and decoded, so the headers about its form on the wire may no longer be true.
    const isStale =
      (lower === 'content-length' && method !== 'HEAD') ||
      lower === 'transfer-encoding' ||
      (lower === 'content-encoding' && named.length === 0 && !isOurs);
    if (!isStale) (headers[name] ??= []).push(value);
  }
  return {
    method,
    status: response.status,
    message: response.statusText,
    headers: { ...headers },
    body: asBody(encodeBody(stored, codings)),
  };
}

/** The server answers once the midlet has sent anything, since what it sends may have another length next time. */
function conversationOf({ _transfers = [], _closed, _error, timings }: Entry): Reply['conversation'] {
  const turns: NonNullable<Reply['conversation']> = [];
  let last = timings.wait ?? 0;
  _transfers.forEach((transfer, at) => {
    const isAnswer = _transfers[at - 1]?.direction === 'sent';
    if (transfer.direction === 'sent') {
      if (!isAnswer) turns.push({ read: 'any' });
    } else {
      if (transfer.time > last) turns.push({ wait: durationOf(transfer.time - last) });
      turns.push({ send: asBody(bytesIn(transfer)) });
    }
    last = transfer.time;
  });
  return [...turns, ...(_error ? [{ error: _error }] : _closed ? (['close'] as const) : [])];
}

/** Each datagram that was sent gets the first that came after it, or none. */
function datagramReplies({ _transfers = [] }: Entry): Omit<Reply, 'url'>[] {
  return _transfers.flatMap(({ direction, time }, at) => {
    const next = _transfers[at + 1];
    if (direction !== 'sent') return [];
    return next?.direction === 'received'
      ? { body: asBody(bytesIn(next)), delay: durationOf(next.time - time) }
      : { error: 'lost' };
  });
}

function repliesOf(entry: Entry, isOurs: boolean): Reply[] {
  const { request, timings, _transfers, _error } = entry;
  const delay = durationOf(timings.wait);
  if (_transfers === undefined) return [{ url: request.url, delay, ...httpReply(entry, isOurs) }];
  // A socket's reply is matched without the parameters after its port.
  const url = request.url.replace(/^(\w+:\/\/[^/;]*).*/s, '$1');
  if (/^datagram:/i.test(url)) return datagramReplies(entry).map((reply) => ({ url, ...reply }));
  if (_error && _transfers.length === 0) return [{ url, delay, error: _error }];
  return [{ url, delay: '0ms', conversation: [{ wait: delay }, ...conversationOf(entry)!] }];
}

/**
 * The replies that play a HAR file, to be supplied in this order. Requests for one URL get its answers in the
 * order of the file, and the last one from then on.
 */
export function repliesInHar(path: string): Reply[] {
  const text = readUserText(path, MAX_EXPORT_BYTES);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${path}: it is cut short, or is not a HAR file, which is JSON`);
  }
  const { success, output, issues } = v.safeParse(harSchema, json);
  if (!success)
    throw new InputError(
      `${path}: not a HAR file that can be played, at "${v.getDotPath(issues[0])}": ${issues[0].message}`,
    );
  const { creator, entries, _forgotten } = output.log;
  if (_forgotten)
    throw new InputError(
      `${path}: its run made too many connections to record, and the first ${_forgotten} are missing`,
    );
  const withheld = entries.find(({ response }) => response.content._withheld);
  if (withheld !== undefined)
    throw new InputError(
      `${path}: the answer of ${withheld.request.url} was left out, since its Content-Encoding could hide credentials. Record it with --keep-credentials.`,
    );
  const partial = entries.find(({ _incomplete }) => _incomplete);
  if (partial !== undefined)
    throw new InputError(`${path}: the data of ${partial.request.url} was too much to record`);
  const seen = new Set<string>();
  // The reply that is supplied last is tried first.
  return entries
    .flatMap((entry) => repliesOf(entry, creator?.name === HAR_CREATOR))
    .reverse()
    .map((reply) => {
      const key = `${reply.method} ${reply.url}`;
      const isLast = !seen.has(key);
      seen.add(key);
      return isLast ? reply : { ...reply, times: 1 };
    });
}
