import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException, NullPointerException, RuntimeException } from '#api/java/lang/exceptions';
import { type Blocking, currentPhone, delay } from '#kernel';
import {
  type Attributes,
  RECORD_HANDLE,
  checkAttributeId,
  checkAttributeIds,
  copyAttributes,
  endpointIn,
  isObex,
} from './attributes';
import type { DataElement } from './DataElement';
import { type RemoteDevice, deviceAt } from './RemoteDevice';
import type { Service } from './service';
import { Stack } from './stack';

/** The attributes that describe one Bluetooth service. */
export interface ServiceRecord {
  getAttributeValue(attrID: number): DataElement | null;
  setAttributeValue(attrID: number, attrValue: DataElement | null): boolean;
  getAttributeIDs(): Int32Array;
  /** Null for a service of this device. */
  getHostDevice(): RemoteDevice | null;
  /** Asks the other device for more attributes. */
  populateRecord(attrIDs: ArrayLike<number>): Blocking<boolean>;
  /** What a client gives to `Connector.open`. */
  getConnectionURL(requiredSecurity: number, mustBeMaster: boolean): string | null;
  setDeviceServiceClasses(classes: number): void;
}

export const ServiceRecord = Object.freeze({
  NOAUTHENTICATE_NOENCRYPT: 0,
  AUTHENTICATE_NOENCRYPT: 1,
  AUTHENTICATE_ENCRYPT: 2,
});

/** Bits 16 to 23 of a class of device. */
const MAJOR_SERVICE_CLASSES = 0xff0000;

export function checkSecurity(security: number): void {
  if (!Object.values<number>(ServiceRecord).includes(security)) {
    throw new IllegalArgumentException(`${security} is no security level`);
  }
}

/** The local service that a record describes, or null. */
export let serviceOfRecord: (record: object) => Service | null;

export class AttributeRecord implements ServiceRecord {
  static readonly interfaces = ['javax/bluetooth/ServiceRecord'];
  readonly #address: string;
  readonly #attributes: Attributes;
  readonly #local: Service | null;

  static {
    serviceOfRecord = (record) => (#local in record ? record.#local : null);
  }

  constructor(address: string, attributes: Attributes, local: Service | null) {
    this.#address = address;
    this.#attributes = attributes;
    this.#local = local;
  }

  getAttributeValue(attrID: number): DataElement | null {
    checkAttributeId(attrID);
    return this.#attributes.get(attrID) ?? null;
  }

  setAttributeValue(attrID: number, attrValue: DataElement | null): boolean {
    this.#requireLocal();
    checkAttributeId(attrID);
    if (attrID === RECORD_HANDLE) throw new IllegalArgumentException("A record's handle is fixed");
    if (attrValue == null) return this.#attributes.delete(attrID);
    this.#attributes.set(attrID, attrValue);
    return true;
  }

  getAttributeIDs(): Int32Array {
    return Int32Array.from(this.#attributes.keys());
  }

  getHostDevice(): RemoteDevice | null {
    return this.#local === null ? deviceAt(this.#address) : null;
  }

  populateRecord(attrIDs: ArrayLike<number>): Blocking<boolean> {
    if (this.#local !== null) throw new RuntimeException('The record describes a local service');
    if (attrIDs == null) throw new NullPointerException();
    const ids = checkAttributeIds(attrIDs);
    const stack = currentPhone().service(Stack);
    const handle = this.#attributes.get(RECORD_HANDLE)!.getLong();
    return delay(stack.pageTime(this.#address)).then(() => {
      const services = [...(stack.reach(this.#address)?.services ?? [])];
      const published = services.find((service) => service.handle === handle)?.published;
      if (!published) throw new IOException('The service is out of reach or has gone');
      const found = copyAttributes(published, ids);
      for (const [id, value] of found) this.#attributes.set(id, value);
      return found.size > 0;
    });
  }

  getConnectionURL(requiredSecurity: number, mustBeMaster: boolean): string | null {
    checkSecurity(requiredSecurity);
    const endpoint = endpointIn(this.#attributes);
    if (endpoint === null) return null;
    const { scheme, port } = endpoint;
    return [
      `${isObex(this.#attributes) ? 'btgoep' : scheme}://${this.#address}:${scheme === 'btspp' ? port : port.toString(16).toUpperCase().padStart(4, '0')}`,
      `authenticate=${requiredSecurity !== ServiceRecord.NOAUTHENTICATE_NOENCRYPT}`,
      `encrypt=${requiredSecurity === ServiceRecord.AUTHENTICATE_ENCRYPT}`,
      `master=${mustBeMaster}`,
    ].join(';');
  }

  setDeviceServiceClasses(classes: number): void {
    const service = this.#requireLocal();
    if ((classes & ~MAJOR_SERVICE_CLASSES) !== 0)
      throw new IllegalArgumentException('Not a major service class');
    service.draftClasses = classes | 0;
  }

  #requireLocal(): Service {
    if (this.#local === null) throw new RuntimeException('The record describes a remote service');
    return this.#local;
  }
}

handedOut(AttributeRecord);
