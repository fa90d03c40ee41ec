import { IOException } from '#api/java/io/exceptions';
import { ConnectionNotFoundException } from '#api/javax/microedition/io/exceptions';
import { Inbox } from '#api/javax/microedition/io/inbox';
import { type Blocking, currentPhone } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';

/** Frames beyond these are lost while the midlet does not read. */
const MAX_UNREAD = 16;

/** Reads the RC5 frames of a television's remote control. This API is Softkey's own. */
export class InfraredReceiver {
  readonly #frames: Inbox<number>;
  readonly #stopListening: () => void;

  private constructor() {
    if (!InfraredReceiver.isPresent())
      throw new ConnectionNotFoundException('This handset has no infrared receiver');
    const phone = currentPhone();
    const frames = (this.#frames = new Inbox(phone));
    const { frameListeners } = phone.kernel.shared(RadioNetwork).radio(phone.index);
    const listener = (frame: number, time: number): void => {
      if (frames.size < MAX_UNREAD) frames.put(frame, time);
    };
    this.#stopListening = () => {
      frameListeners.delete(listener);
      phone.onStop.delete(this.#stopListening);
    };
    frameListeners.add(listener);
    phone.onStop.add(this.#stopListening);
  }

  /** Whether this handset has a receiver. */
  static isPresent(): boolean {
    return currentPhone().profile.apis.includes('infrared');
  }

  /** Starts to listen. Throws ConnectionNotFoundException on a handset with no receiver. */
  static open(): InfraredReceiver {
    return new InfraredReceiver();
  }

  /** Whether `receive` would return at once. */
  ready(): boolean {
    if (this.#frames.closed) throw new IOException('The receiver is closed');
    return this.#frames.ready;
  }

  /** Waits for a press. From the top, its 14 bits are 2 start bits, a toggle, 5 of address and 6 of command. */
  receive(): Blocking<number> {
    return this.#frames.take() as Blocking<number>;
  }

  /** Stops listening. A waiting `receive` throws InterruptedIOException. */
  close(): void {
    this.#stopListening();
    this.#frames.close();
  }
}
