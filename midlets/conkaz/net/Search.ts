import {
  DiscoveryAgent,
  type DiscoveryListener,
  LocalDevice,
  type RemoteDevice,
  ServiceRecord,
  UUID,
} from 'softkey/bluetooth';
import { SERVICE_UUID } from './messages';

export interface Rival {
  readonly name: string;
  readonly url: string;
}

/** Looks for Conkaz phones. Each device is asked for the service as soon as it is found, so the list fills early. */
export class Search implements DiscoveryListener {
  readonly found: Rival[] = [];
  private readonly agent = LocalDevice.getLocalDevice().getDiscoveryAgent();
  private inquiring = true;
  private asking = 0;

  constructor(private readonly onNews: () => void) {
    this.agent.startInquiry(DiscoveryAgent.GIAC, this);
  }

  get finished(): boolean {
    return !this.inquiring && this.asking === 0;
  }

  stop(): void {
    this.agent.cancelInquiry(this);
  }

  deviceDiscovered(device: RemoteDevice): void {
    this.agent.searchServices(null, [new UUID(SERVICE_UUID, false)], device, this);
    this.asking++;
  }

  async servicesDiscovered(_id: number, [record]: ServiceRecord[]): Promise<void> {
    const url = record.getConnectionURL(ServiceRecord.NOAUTHENTICATE_NOENCRYPT, false);
    if (url !== null) this.found.push({ name: await record.getHostDevice()!.getFriendlyName(false), url });
  }

  serviceSearchCompleted(): void {
    this.asking--;
    this.onNews();
  }

  inquiryCompleted(): void {
    this.inquiring = false;
    this.onNews();
  }
}
