// A suspended phone blocks its thread, so the debugger's socket lives in another.
import { once } from 'node:events';
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import { startWorker } from '#tools/node/job-worker';
import type { Link, LinkMessage } from './jdwp/link';
import { DebuggerListener } from './listener';

interface Opening {
  readonly port: number;
  readonly channel: MessagePort;
  /** Is raised after each message from the debugger. */
  readonly arrived: Int32Array;
}

export interface SocketLink extends Link {
  readonly port: number;
  close(): Promise<void>;
}

/** The side of the thread that runs the phone. */
export async function openSocketLink(port: number): Promise<SocketLink> {
  const { port1: channel, port2 } = new MessageChannel();
  const arrived = new Int32Array(new SharedArrayBuffer(4));
  const worker = startWorker('debugger');
  worker.postMessage({ port, channel: port2, arrived } satisfies Opening, [port2]);
  const [opened] = (await once(worker, 'message')) as [number | string];
  if (typeof opened === 'string') {
    await worker.terminate();
    throw new InputError(opened);
  }
  return {
    port: opened,
    send: (packet) => channel.postMessage(packet, [packet.buffer]),
    receive(wait) {
      if (wait) Atomics.wait(arrived, 0, 0);
      const messages: LinkMessage[] = [];
      if (Atomics.exchange(arrived, 0, 0) === 0) return messages;
      for (let next; (next = receiveMessageOnPort(channel));) messages.push(next.message);
      return messages;
    },
    async close() {
      channel.postMessage(null);
      await once(worker, 'message');
      await worker.terminate();
    },
  };
}

/** The side of the thread that has the socket. */
export async function serveSocket(parent: MessagePort): Promise<void> {
  const [{ port, channel, arrived }] = (await once(parent, 'message')) as [Opening];
  const listener = new DebuggerListener((message) => {
    channel.postMessage(message);
    Atomics.store(arrived, 0, 1);
    Atomics.notify(arrived, 0);
  });
  channel.on('message', (packet: Uint8Array | null) => {
    if (packet === null) void listener.close().then(() => parent.postMessage(null));
    else listener.send(packet);
  });
  parent.postMessage(await listener.listen(port).catch(({ message }: Error) => message));
}
