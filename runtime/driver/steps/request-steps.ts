// The steps that stand in for a server, and that check what a midlet sent to one.
import { bytesOf } from '#api/javax/microedition/io/net/canned';
import { matchesWildcards } from '#api/javax/microedition/io/wildcards';
import { InputError } from '#kernel';
import type { Bytes, CannedReply, Turn } from '#kernel/canned-reply';
import { type ConnectionRecord, MAX_CONNECTIONS, dataOf } from '#kernel/connection-log';
import { asUtf8 } from '#suite/text';
import { type Actor, patience } from './actor';
import type { Checked } from './steps';
import { formatDuration, millisecondsOf } from './units';

const MAX_SHOWN = 500;
const FORGOTTEN = 'carried more data than the log keeps';

type WrittenBytes = NonNullable<Checked<'reply'>['body']>;

/** The front end has read each file by now, where it can read files at all. */
function given(bytes: WrittenBytes): Bytes {
  if (typeof bytes !== 'object' || !('file' in bytes)) return bytes;
  throw new InputError(`${bytes.file}: a reply cannot take its body from a file here`);
}

function turnOf(turn: NonNullable<Checked<'reply'>['conversation']>[number]): Turn {
  if (turn === 'close') return turn;
  if ('send' in turn) return { send: given(turn.send) };
  if ('expect' in turn) return { expect: given(turn.expect) };
  return 'wait' in turn ? { wait: millisecondsOf(turn.wait) } : turn;
}

/** A `reply` step as the input that it gives. */
export function cannedReplyOf({
  delay,
  body,
  whenSent,
  conversation,
  ...rest
}: Checked<'reply'>): CannedReply {
  return {
    ...rest,
    ...(body !== undefined && { body: given(body) }),
    ...(delay !== undefined && { delay: millisecondsOf(delay) }),
    ...(whenSent !== undefined && { whenSent: given(whenSent) }),
    ...(conversation !== undefined && { conversation: conversation.map(turnOf) }),
  };
}

/** The step that gives this input again. */
export function replyStepOf({ delay, conversation, ...rest }: CannedReply): object {
  if (rest.handler !== undefined)
    throw new InputError("A run in which a test's function answered requests cannot be written as steps");
  const written = (turn: Turn): unknown =>
    typeof turn === 'object' && 'wait' in turn ? { wait: formatDuration(turn.wait) } : turn;
  return {
    ...rest,
    ...(delay !== undefined && { delay: formatDuration(delay) }),
    ...(conversation !== undefined && { conversation: conversation.map(written) }),
  };
}

type Sought = Exclude<Checked<'seeRequest'>, string>;

/** How a connection to the right URL falls short, or null if it is the one sought. */
function differenceOf(
  record: ConnectionRecord,
  { method, headers = {}, body, matches }: Sought,
): string | null {
  if (/^https?:/i.test(record.url) && record.method === undefined) return 'was opened, and not sent';
  if (method !== undefined && record.method !== method.toUpperCase())
    return `had the method ${record.method}`;
  for (const [name, pattern] of Object.entries(headers)) {
    const value = record.requestHeaders?.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
    if (value === undefined) return `had no header ${name}`;
    if (!matchesWildcards(pattern, value, null)) return `had ${name}: ${value}`;
  }
  if (body === undefined && matches === undefined) return null;
  const sent = dataOf(record, 'sent');
  if (sent === null) return FORGOTTEN;
  const holds = body === undefined || sent.includes(bytesOf(given(body)));
  if (holds && (matches === undefined || new RegExp(matches).test(asUtf8(sent)))) return null;
  const text = asUtf8(sent);
  return `sent ${JSON.stringify(text.length > MAX_SHOWN ? `…${text.slice(-MAX_SHOWN)}` : text)}`;
}

/** Waits until the midlet has sent a request. With `count`, it fails unless there are then exactly so many. */
export async function expectRequest(actor: Actor, step: Checked<'seeRequest'>): Promise<void> {
  const sought: Sought = typeof step === 'string' ? { url: step } : step;
  const { handset } = actor;
  const { url = '*', count, within } = sought;
  const toUrl = (): ConnectionRecord[] =>
    handset.connections.filter((record) => matchesWildcards(url, record.url.replace(/#.*/s, ''), null));
  const found = (): number => toUrl().filter((record) => differenceOf(record, sought) === null).length;
  const { within: _, count: __, ...terms } = sought;
  const what = `a request ${Object.keys(terms).join() === 'url' ? `for ${url}` : `like ${JSON.stringify(terms)}`}`;
  const nearest = (): string => {
    const record = toUrl().findLast((each) => differenceOf(each, sought) !== null);
    return record === undefined
      ? ''
      : `The one at ${formatDuration(record.time)} ${differenceOf(record, sought)}.`;
  };
  // That none is sent can only be known by waiting.
  if (count === 0) await actor.poll(() => found() > 0, patience(within));
  else if (count === undefined) await actor.until(() => found() > 0, patience(within), what, nearest);
  else await actor.poll(() => found() >= count, patience(within));
  if (count === undefined) return;
  if (handset.connections.length === MAX_CONNECTIONS)
    actor.failIf(`Requests cannot be counted, since the log keeps only the last ${MAX_CONNECTIONS}.`);
  if (toUrl().some((record) => differenceOf(record, sought) === FORGOTTEN))
    actor.failIf(`Requests cannot be counted by their data, since they ${FORGOTTEN}.`);
  if (found() !== count)
    actor.failIf(
      `Expected ${what} ${count} time${count === 1 ? '' : 's'}, but there were ${found()}. ${nearest()}`.trim(),
    );
}
