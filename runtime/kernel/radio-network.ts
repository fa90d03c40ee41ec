import type { CannedReply } from './canned-reply';
import { ConnectionLog } from './connection-log';
import type { Kernel } from './kernel';

/** How long a Bluetooth link that has gone silent takes to be given up. */
const LINK_TIMEOUT_MS = 5000;
/** An RC5 frame is 14 bits of 1.778 ms. */
const RC5_FRAME_MS = 25;
/** A handset keeps this many unread messages, and the network remembers this many sent ones. */
const MAX_MESSAGES = 256;
/** The sender of a message that a test does not sign. Like the handsets' numbers, it is one kept for fiction. */
export const OUTSIDE_NUMBER = '+447700900999';

/** Something that the world does to one handset. Plain data. */
export type RadioEvent =
  | { readonly kind: 'range'; readonly inRange: boolean }
  | { readonly kind: 'cutLink' }
  | { readonly kind: 'remote'; readonly address: number; readonly command: number }
  | {
      readonly kind: 'sms';
      readonly port: number;
      readonly payload: string | readonly number[];
      readonly from?: string;
    }
  | ({ readonly kind: 'reply' } & CannedReply);

/** A short message: text or bytes. Times are the kernel's. */
export interface Sms {
  readonly from: string;
  readonly fromPort: number | null;
  readonly to: string;
  readonly port: number | null;
  readonly payload: string | readonly number[];
  readonly sentAt: number;
  readonly arrivesAt: number;
}

/** A Bluetooth connection. Nothing crosses it after `silentFrom`, and its ends learn so at `noticedAt`. */
export interface Link {
  cut(silentFrom: number, noticedAt: number): void;
}

/** One handset's side of the network. It outlives each launch of a midlet. */
export class Radio {
  /** The telephone number. */
  readonly number: string;
  readonly bluetoothAddress: string;
  /** Whether other handsets are within reach of its Bluetooth. */
  inRange = true;
  readonly links = new Set<Link>();
  /** Messages for midlets that none has read, some of them still on their way. */
  readonly messages: Sms[] = [];
  readonly sent: Sms[] = [];
  readonly messageListeners = new Set<(sms: Sms) => void>();
  readonly frameListeners = new Set<(frame: number, arrivesAt: number) => void>();
  /** The newest comes first. */
  readonly replies: CannedReply[] = [];
  readonly connections = new ConnectionLog();
  /** The toggle bit of the remote control that points at this handset. It flips at each press. */
  toggle = 0;

  constructor(index: number) {
    this.number = `+447700900${String(index + 1).padStart(3, '0')}`;
    this.bluetoothAddress = `0200000000${(index + 1).toString(16).toUpperCase().padStart(2, '0')}`;
  }

  /** A number may be written with or without the country code. */
  hasNumber(number: string): boolean {
    return this.number.slice(-10) === number.slice(-10);
  }

  deliver(sms: Sms): void {
    if (sms.port === null || this.messages.length >= MAX_MESSAGES) return;
    this.messages.push(sms);
    for (const listener of this.messageListeners) listener(sms);
  }
}

/** What lies between the handsets of one run: Bluetooth, short messages and infrared light. */
export class RadioNetwork {
  readonly #radios = new Map<number, Radio>();

  constructor(private readonly kernel: Kernel) {}

  /** The radio of the handset whose phones have this `index`. */
  radio(index: number): Radio {
    let radio = this.#radios.get(index);
    if (radio === undefined) this.#radios.set(index, (radio = new Radio(index)));
    return radio;
  }

  /** Call it between jobs. The handset's midlet need not be running. */
  apply(index: number, event: RadioEvent): void {
    const radio = this.radio(index);
    const { now } = this.kernel;
    switch (event.kind) {
      case 'range':
        radio.inRange = event.inRange;
        if (!event.inRange) for (const link of radio.links) link.cut(now, now + LINK_TIMEOUT_MS);
        return;
      case 'cutLink':
        for (const link of radio.links) link.cut(now, now);
        return;
      case 'remote': {
        radio.toggle ^= 1;
        const frame =
          (0b11 << 12) | (radio.toggle << 11) | ((event.address & 31) << 6) | (event.command & 63);
        for (const listener of radio.frameListeners) listener(frame, now + RC5_FRAME_MS);
        return;
      }
      case 'sms': {
        const { port, payload, from = OUTSIDE_NUMBER } = event;
        return radio.deliver({
          from,
          fromPort: null,
          to: radio.number,
          port,
          payload,
          sentAt: now,
          arrivesAt: now,
        });
      }
      case 'reply':
        radio.replies.unshift(event);
    }
  }

  /** Carries a message to the handset with its number, if there is one. */
  send(sender: Radio, sms: Sms): void {
    if (sender.sent.push(sms) > MAX_MESSAGES) sender.sent.shift();
    for (const radio of this.#radios.values()) {
      if (radio.hasNumber(sms.to)) radio.deliver(sms);
    }
  }
}
