import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import type { Connection } from '#api/javax/microedition/io/interfaces';
import { currentPhone } from '#kernel';
import { MAX_RETRIEVABLE } from './attributes';
import { DeviceClass } from './DeviceClass';
import { MAX_SEARCHES } from './discovery';
import { DiscoveryAgent } from './DiscoveryAgent';
import { BluetoothStateException } from './exceptions';
import { transportOf } from './layered-connection';
import { serviceOfNotifier } from './notifiers';
import { AttributeRecord, type ServiceRecord, serviceOfRecord } from './ServiceRecord';
import { MAX_LINKS, NOT_DISCOVERABLE, Stack, isAccessCode } from './stack';
import { MAX_RECEIVE_MTU } from './url';

const PROPERTIES: Readonly<Record<string, string | number | boolean>> = {
  'bluetooth.api.version': '1.1.1',
  'bluetooth.master.switch': true,
  'bluetooth.sd.attr.retrievable.max': MAX_RETRIEVABLE,
  'bluetooth.connected.devices.max': MAX_LINKS,
  'bluetooth.l2cap.receiveMTU.max': MAX_RECEIVE_MTU,
  'bluetooth.sd.trans.max': MAX_SEARCHES,
  'bluetooth.connected.inquiry.scan': true,
  'bluetooth.connected.page.scan': true,
  'bluetooth.connected.inquiry': true,
  'bluetooth.connected.page': true,
};

function stack(): Stack {
  return currentPhone().service(Stack);
}

/** The one device and the one agent that each phone hands out. */
class Singletons {
  readonly device = new LocalDevice();
  readonly agent = new DiscoveryAgent();
}

/** This handset's Bluetooth. It is switched on, and discoverable until a midlet says otherwise. */
export class LocalDevice {
  static getLocalDevice(): LocalDevice {
    if (!LocalDevice.isPowerOn()) throw new BluetoothStateException('This handset has no Bluetooth');
    return currentPhone().service(Singletons).device;
  }

  static isPowerOn(): boolean {
    return currentPhone().profile.apis.includes('jsr-82');
  }

  static getProperty(property: string): string | null {
    return Object.hasOwn(PROPERTIES, property) ? String(PROPERTIES[property]) : null;
  }

  getDiscoveryAgent(): DiscoveryAgent {
    return currentPhone().service(Singletons).agent;
  }

  getFriendlyName(): string {
    return stack().name;
  }

  getBluetoothAddress(): string {
    return stack().address;
  }

  getDeviceClass(): DeviceClass {
    return new DeviceClass(stack().classOfDevice);
  }

  getDiscoverable(): number {
    return stack().discoverable;
  }

  /** LIAC lasts a minute, and then the mode before it returns. */
  setDiscoverable(mode: number): boolean {
    if (mode !== NOT_DISCOVERABLE && !isAccessCode(mode))
      throw new IllegalArgumentException(`${mode} is no mode`);
    stack().discoverable = mode | 0;
    return true;
  }

  /** The record of a server. Others see it from the first `acceptAndOpen`, and its changes after `updateRecord`. */
  getRecord(notifier: Connection): ServiceRecord {
    if (notifier == null) throw new NullPointerException();
    const service = serviceOfNotifier(transportOf(notifier));
    if (service === null || service.callers.closed)
      throw new IllegalArgumentException('Not an open Bluetooth notifier');
    return new AttributeRecord(stack().address, service.draft, service);
  }

  updateRecord(srvRecord: ServiceRecord): void {
    if (srvRecord == null) throw new NullPointerException();
    const service = serviceOfRecord(srvRecord);
    if (service === null) throw new IllegalArgumentException('The record did not come from getRecord');
    if (!service.isValid)
      throw new IllegalArgumentException('A mandatory attribute of the record was changed');
    if (service.published !== null) service.publish();
  }
}
