import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import type { Connection } from '#api/javax/microedition/io/interfaces';
import { type Blocking, currentPhone, delay } from '#kernel';
import { linkOf } from './connections';
import type { LinkEnd } from './link';
import { Stack } from './stack';

/** Keeps one object for each device, because midlets compare them by identity. */
class KnownDevices {
  readonly byAddress = new Map<string, RemoteDevice>();
}

export let deviceAt: (address: string) => RemoteDevice;
export let addressOf: (device: RemoteDevice) => string;

/** Another Bluetooth device. Pairing always succeeds, and asks for no PIN. */
export class RemoteDevice {
  readonly #address: string;

  static {
    addressOf = (device) => device.#address;
    deviceAt = (address) => {
      const { byAddress } = currentPhone().service(KnownDevices);
      if (!byAddress.has(address)) byAddress.set(address, new RemoteDevice(address));
      return byAddress.get(address)!;
    };
  }

  protected constructor(address: string) {
    if (address == null) throw new NullPointerException();
    this.#address = `${address}`.toUpperCase();
    if (!/^[\dA-F]{12}$/.test(this.#address) || this.#address === currentPhone().service(Stack).address) {
      throw new IllegalArgumentException(`${this.#address} is not the address of another device`);
    }
  }

  /** The device at the other end of a connection. */
  static getRemoteDevice(conn: Connection): RemoteDevice {
    if (conn == null) throw new NullPointerException();
    return deviceAt(linkOf(conn).remoteAddress);
  }

  getBluetoothAddress(): string {
    return this.#address;
  }

  /** Waits for the device only if `alwaysAsk` is true or its name is not known. */
  getFriendlyName(alwaysAsk: boolean): Blocking<string> {
    const stack = currentPhone().service(Stack);
    const known = stack.names.get(this.#address);
    if (known !== undefined && !alwaysAsk) return known;
    return delay(stack.pageTime(this.#address)).then(() => {
      const name = stack.reach(this.#address)?.name;
      if (name === undefined) throw new IOException(`${this.#address} is out of reach`);
      stack.names.set(this.#address, name);
      return name;
    });
  }

  isTrustedDevice(): boolean {
    return false;
  }

  authenticate(): boolean {
    const links = this.#links();
    if (links.length === 0) throw new IOException(`No connection to ${this.#address} is open`);
    for (const { security } of links) security.authenticated = true;
    return true;
  }

  authorize(conn: Connection): boolean {
    const link = this.#linkOf(conn);
    if (!link.isServer) throw new IllegalArgumentException('Only a server can authorize');
    return (link.authorized = link.security.authenticated = true);
  }

  encrypt(conn: Connection, on: boolean): boolean {
    const { security } = this.#linkOf(conn);
    security.encrypted = !!on;
    security.authenticated ||= security.encrypted;
    return security.encrypted || !this.#links().some((link) => link.security.encrypted);
  }

  isAuthenticated(): boolean {
    return this.#links().some((link) => link.security.authenticated);
  }

  isAuthorized(conn: Connection): boolean {
    return this.#linkOf(conn).authorized;
  }

  isEncrypted(): boolean {
    return this.#links().some((link) => link.security.encrypted);
  }

  equals(obj: unknown): boolean {
    return obj instanceof RemoteDevice && obj.#address === this.#address;
  }

  hashCode(): number {
    return parseInt(this.#address.slice(4), 16) | 0;
  }

  #links(): LinkEnd[] {
    return currentPhone().service(Stack).linksTo(this.#address);
  }

  #linkOf(conn: Connection): LinkEnd {
    const link = linkOf(conn);
    if (link.remoteAddress !== this.#address)
      throw new IllegalArgumentException('Not a connection to this device');
    return link;
  }
}
