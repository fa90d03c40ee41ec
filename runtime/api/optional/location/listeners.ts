import type { Blocking } from '#kernel';
import type { Coordinates } from './Coordinates';
import type { Location } from './Location';
import type { LocationProvider } from './LocationProvider';

export interface LocationListener {
  /** While there is no signal, the location is not valid. */
  locationUpdated(provider: LocationProvider, location: Location): Blocking<void>;
  providerStateChanged(provider: LocationProvider, newState: number): Blocking<void>;
}

export interface ProximityListener {
  /** Called once for each registration. */
  proximityEvent(coordinates: Coordinates, location: Location): Blocking<void>;
  monitoringStateChanged(isMonitoringActive: boolean): Blocking<void>;
}
