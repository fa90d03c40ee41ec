import type { Answer, CannedReply, Turn } from '#kernel/canned-reply';
import type { NetworkEvent, Peer } from '#kernel/network';
import { REPLY_MS, bytesOf, eventsOf, openingOf, withAnswer } from './canned';
import type { CannedServer, Channel } from './channel';

/** A server that has to wait for a text keeps this much of what came before it. */
const MAX_UNREAD_BYTES = 1 << 20;

/** The far end of a socket, which follows a script or asks the test's function. */
class SocketServer implements CannedServer {
  readonly #channel: Channel;
  readonly #reply: CannedReply;
  #turn = 0;
  #unread = '';
  /** The phone time at which what the server does next reaches the midlet. */
  #due = 0;

  constructor(channel: Channel, reply: CannedReply) {
    this.#channel = channel;
    this.#reply = reply;
  }

  open(opening: NetworkEvent): void {
    this.#catchUp(this.#reply.delay);
    this.#give(opening);
    this.receive('');
  }

  receive(data: string): void {
    const { conversation } = this.#reply;
    if (conversation === undefined)
      return withAnswer(this.#channel, this.#reply, data, (answer) => this.#answer(answer));
    if (this.#turn === conversation.length) return;
    this.#unread += data;
    this.#catchUp(this.#reply.delay);
    while (this.#turn < conversation.length && this.#take(conversation[this.#turn])) this.#turn++;
    if (this.#turn === conversation.length) delete this.#channel.record.awaiting;
  }

  #answer({ body, delay, error, close }: Answer): void {
    this.#catchUp(delay);
    if (body !== undefined) this.#give({ type: 'data', data: bytesOf(body) });
    if (error !== undefined) this.#give({ type: 'failed', message: error });
    else if (close) this.#give({ type: 'ended' });
  }

  /** Returns false if the turn has to wait for the midlet. */
  #take(turn: Turn): boolean {
    if (turn === 'close') this.#give({ type: 'ended' });
    else if ('send' in turn) this.#give({ type: 'data', data: bytesOf(turn.send) });
    else if ('wait' in turn) this.#due += turn.wait;
    else if ('error' in turn) this.#give({ type: 'failed', message: turn.error });
    else if ('read' in turn) {
      const length = turn.read === 'any' ? this.#unread.length || 1 : turn.read;
      return this.#consume(length <= this.#unread.length ? length : null, `${turn.read} bytes`);
    } else {
      const expected = bytesOf(turn.expect);
      const at = this.#unread.indexOf(expected);
      if (at < 0) this.#unread = this.#unread.slice(-Math.max(MAX_UNREAD_BYTES, expected.length));
      return this.#consume(at < 0 ? null : at + expected.length, JSON.stringify(turn.expect));
    }
    return true;
  }

  #consume(length: number | null, awaited: string): boolean {
    if (length === null) this.#channel.record.awaiting = awaited;
    else this.#unread = this.#unread.slice(length);
    return length !== null;
  }

  /** Nothing that the server does now can arrive sooner than a round trip from now. */
  #catchUp(delay = REPLY_MS): void {
    this.#due = Math.max(this.#due, this.#channel.phone.now + delay);
  }

  #give(event: NetworkEvent): void {
    this.#channel.play([event], this.#due - this.#channel.phone.now);
  }
}

/** Lets a reply play the server of a socket. One with only a body sends that and closes. */
export function serveSocket(channel: Channel, reply: CannedReply, remote: Peer, secure: boolean): void {
  channel.record.answeredBy = 'reply';
  if (reply.conversation === undefined && reply.handler === undefined)
    return void channel.play(eventsOf(reply, remote, secure), reply.delay ?? REPLY_MS);
  const server = new SocketServer(channel, reply);
  channel.server = server;
  server.open(openingOf(remote, secure));
}
