export type { GestureEvent } from './GestureEvent';
export { GestureInteractiveZone } from './GestureInteractiveZone';
export type { GestureListener } from './GestureListener';
export { GestureRegistrationManager } from './GestureRegistrationManager';
