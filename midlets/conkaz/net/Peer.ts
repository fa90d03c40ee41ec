import { RemoteDevice } from 'softkey/bluetooth';
import {
  type DataInputStream,
  type DataOutputStream,
  IOException,
  type StreamConnection,
} from 'softkey/midp';
import { inBackground } from '../background';
import { type Message, decode, encode } from './messages';

/** The other phone. A thread reads its messages, so they arrive whatever is on the screen. */
export class Peer {
  /** True once the link has ended, for whatever reason. */
  lost = false;
  private readonly unread: Message[] = [];
  private handler: ((message: Message) => Promise<void>) | null = null;
  private readonly input: DataInputStream<'awaited'>;
  private readonly output: DataOutputStream<'awaited'>;

  /** `onNews` is called after each message, and when the link ends. */
  static async over(connection: StreamConnection, onNews: () => void): Promise<Peer> {
    return new Peer(
      await RemoteDevice.getRemoteDevice(connection).getFriendlyName(false),
      connection,
      onNews,
    );
  }

  private constructor(
    readonly name: string,
    connection: StreamConnection,
    private readonly onNews: () => void,
  ) {
    this.input = connection.openDataInputStream();
    this.output = connection.openDataOutputStream();
    // The link stays up until its streams are closed too.
    connection.close();
    inBackground(
      () => this.read(),
      () => {
        this.lost = true;
        onNews();
      },
    );
  }

  /** Whether `take` has a message to give, or never will. */
  get hasNews(): boolean {
    return this.lost || this.unread.length > 0;
  }

  take(): Message | undefined {
    return this.unread.shift();
  }

  /** From now on, messages go to `handler` as they arrive. */
  async deliverTo(handler: (message: Message) => Promise<void>): Promise<void> {
    for (let message = this.take(); message; message = this.take()) await handler(message);
    this.handler = handler;
  }

  /** A failure needs no answer here: the reading thread meets it too, and sets `lost`. */
  async send(message: Message): Promise<void> {
    const bytes = encode(message);
    try {
      await this.output.writeByte(bytes.length);
      await this.output.write(bytes);
      await this.output.flush();
    } catch (error) {
      if (!(error instanceof IOException)) throw error;
    }
  }

  async close(): Promise<void> {
    await this.output.close();
    await this.input.close();
  }

  private async read(): Promise<void> {
    for (;;) {
      const bytes = new Int8Array(await this.input.readUnsignedByte());
      await this.input.readFully(bytes);
      const message = decode(bytes);
      if (this.handler) await this.handler(message);
      else this.unread.push(message);
      this.onNews();
    }
  }
}
