import type { Phone } from '#kernel';
import { RadioNetwork, type Radio } from '#kernel/radio-network';
import type { LinkEnd } from './link';
import type { Service } from './service';

export const GIAC = 0x9e8b33;
export const LIAC = 0x9e8b00;
export const NOT_DISCOVERABLE = 0;

/** Reaching a device takes about half a page scan interval. Giving up takes Bluetooth's default page timeout. */
export const PAGE_MS = 640;
export const PAGE_TIMEOUT_MS = 5120;
/** A piconet has seven active members beside its master. */
export const MAX_LINKS = 7;

const LIMITED_MS = 60_000;
const LIMITED_BIT = 0x2000;
const CELLULAR_PHONE = 0x400204;
const HANDHELD_COMPUTER = 0x000110;

export function isAccessCode(code: number): boolean {
  return code >= 0x9e8b00 && code <= 0x9e8b3f;
}

/** One phone's Bluetooth: what others can see of it, and whom it can reach. */
export class Stack {
  readonly radio: Radio;
  readonly services = new Set<Service>();
  /** The names of the devices that this one has heard from, by address. */
  readonly names = new Map<string, string>();
  nextHandle = 0x10000;
  #mode = GIAC;
  #limitedUntil = 0;

  constructor(readonly phone: Phone) {
    this.radio = phone.kernel.shared(RadioNetwork).radio(phone.index);
  }

  get address(): string {
    return this.radio.bluetoothAddress;
  }

  /** The model's name, numbered from the second handset of that model on. */
  get name(): string {
    const { profile, kernel, index } = this.phone;
    const twinned = kernel.phones.some((other) => other.index < index && other.profile.name === profile.name);
    return twinned ? `${profile.name} (${index + 1})` : profile.name;
  }

  get discoverable(): number {
    return this.phone.now < this.#limitedUntil ? LIAC : this.#mode;
  }

  set discoverable(mode: number) {
    this.#limitedUntil = mode === LIAC ? this.phone.now + LIMITED_MS : 0;
    if (mode !== LIAC) this.#mode = mode;
  }

  get classOfDevice(): number {
    let record = this.phone.profile.keypad === 'pda' ? HANDHELD_COMPUTER : CELLULAR_PHONE;
    for (const service of this.services) record |= service.publishedClasses;
    return this.discoverable === LIAC ? record | LIMITED_BIT : record;
  }

  /** A device in limited mode answers a general inquiry too. */
  answers(accessCode: number): boolean {
    return this.discoverable === accessCode || (accessCode === GIAC && this.discoverable === LIAC);
  }

  neighbours(): Stack[] {
    if (!this.radio.inRange) return [];
    return this.phone.kernel.phones
      .filter((other) => other !== this.phone && other.profile.apis.includes('jsr-82'))
      .map((other) => other.service(Stack))
      .filter((stack) => stack.radio.inRange);
  }

  reach(address: string): Stack | undefined {
    return this.neighbours().find((stack) => stack.address === address);
  }

  /** How long it takes to reach the device, or to give up. */
  pageTime(address: string): number {
    return this.reach(address) ? PAGE_MS : PAGE_TIMEOUT_MS;
  }

  linksTo(address: string): LinkEnd[] {
    return ([...this.radio.links] as LinkEnd[]).filter((end) => end.remoteAddress === address);
  }
}
