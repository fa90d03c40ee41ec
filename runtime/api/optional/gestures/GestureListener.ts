import type { Blocking } from '#kernel';
import type { GestureEvent } from './GestureEvent';
import type { GestureInteractiveZone } from './GestureInteractiveZone';

export interface GestureListener {
  gestureAction(container: object, zone: GestureInteractiveZone, event: GestureEvent): Blocking<void>;
}
