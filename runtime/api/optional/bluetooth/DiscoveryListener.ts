import type { Blocking } from '#kernel';
import type { DeviceClass } from './DeviceClass';
import type { RemoteDevice } from './RemoteDevice';
import type { ServiceRecord } from './ServiceRecord';

/** Hears what an inquiry or a service search finds. A TypeScript midlet may leave out what it does not need. */
export interface DiscoveryListener {
  deviceDiscovered?(btDevice: RemoteDevice, cod: DeviceClass): Blocking<unknown>;
  inquiryCompleted?(discType: number): Blocking<unknown>;
  servicesDiscovered?(transID: number, servRecord: ServiceRecord[]): Blocking<unknown>;
  serviceSearchCompleted?(transID: number, respCode: number): Blocking<unknown>;
}

export const DiscoveryListener = Object.freeze({
  INQUIRY_COMPLETED: 0,
  SERVICE_SEARCH_COMPLETED: 1,
  SERVICE_SEARCH_TERMINATED: 2,
  SERVICE_SEARCH_ERROR: 3,
  SERVICE_SEARCH_NO_RECORDS: 4,
  INQUIRY_TERMINATED: 5,
  SERVICE_SEARCH_DEVICE_NOT_REACHABLE: 6,
  INQUIRY_ERROR: 7,
});
