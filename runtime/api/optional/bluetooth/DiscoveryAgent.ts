import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import { type Blocking, andThen, currentPhone, sequence } from '#kernel';
import { checkAttributeIds } from './attributes';
import { Discovery } from './discovery';
import { DiscoveryListener } from './DiscoveryListener';
import { type RemoteDevice, addressOf, deviceAt } from './RemoteDevice';
import { checkSecurity } from './ServiceRecord';
import { GIAC, LIAC, NOT_DISCOVERABLE, isAccessCode } from './stack';
import { UUID, bitsOf } from './UUID';

function discovery(): Discovery {
  return currentPhone().service(Discovery);
}

/** A plain copy, since a subclass is midlet code and must not run inside a search. */
function copyOf(uuid: UUID): UUID {
  if (uuid == null) throw new NullPointerException();
  return new UUID(bitsOf(uuid).toString(16), false);
}

/** Finds devices and their services. Get it from `LocalDevice.getDiscoveryAgent`. */
export class DiscoveryAgent {
  static readonly NOT_DISCOVERABLE = NOT_DISCOVERABLE;
  static readonly GIAC = GIAC;
  static readonly LIAC = LIAC;
  static readonly CACHED = 0;
  static readonly PREKNOWN = 1;

  /** The devices that earlier inquiries found, or null if there are none. No device is pre-known. */
  retrieveDevices(option: number): RemoteDevice[] | null {
    if (option === DiscoveryAgent.PREKNOWN) return null;
    if (option !== DiscoveryAgent.CACHED) throw new IllegalArgumentException('Expected CACHED or PREKNOWN');
    const { cached } = discovery();
    return cached.size > 0 ? [...cached].map(deviceAt) : null;
  }

  /** Looks for devices for about ten seconds. */
  startInquiry(accessCode: number, listener: DiscoveryListener): boolean {
    if (listener == null) throw new NullPointerException();
    if (!isAccessCode(accessCode)) throw new IllegalArgumentException(`${accessCode} is no access code`);
    discovery().startInquiry(accessCode, listener);
    return true;
  }

  cancelInquiry(listener: DiscoveryListener): boolean {
    if (listener == null) throw new NullPointerException();
    return discovery().cancelInquiry(listener);
  }

  /** Looks on one device for the services that have all the UUIDs, and gives the search's id. */
  searchServices(
    attrSet: ArrayLike<number> | null,
    uuidSet: UUID[],
    btDev: RemoteDevice,
    discListener: DiscoveryListener,
  ): number {
    if (uuidSet == null || btDev == null || discListener == null) throw new NullPointerException();
    const uuids = Array.from(uuidSet, copyOf);
    if (uuids.length === 0 || new Set(uuids.map(bitsOf)).size < uuids.length) {
      throw new IllegalArgumentException('Give at least one UUID, and each once');
    }
    const ids = attrSet == null ? [] : checkAttributeIds(attrSet);
    return discovery().startSearch(addressOf(btDev), uuids, ids, discListener);
  }

  cancelServiceSearch(transID: number): boolean {
    return discovery().endSearch(transID, DiscoveryListener.SERVICE_SEARCH_TERMINATED);
  }

  /** Waits for the URL of a service of this class on any device, or null if none is found. */
  selectService(uuid: UUID, security: number, master: boolean): Blocking<string | null> {
    const wanted = copyOf(uuid);
    checkSecurity(security);
    return andThen(
      sequence(discovery().select(wanted)),
      (record) => record?.getConnectionURL(security, master) ?? null,
    );
  }
}
