import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Canvas } from '#api/javax/microedition/lcdui/Canvas';
import { CustomItem } from '#api/javax/microedition/lcdui/CustomItem';
import { PointerWatchers } from '#api/ui/low-level-input';
import { currentPhone } from '#kernel';
import type { GestureInteractiveZone } from './GestureInteractiveZone';
import type { GestureListener } from './GestureListener';
import { Recogniser } from './recogniser';

/** Says who hears the gestures on a Canvas or a CustomItem, which still gets its pointer events. */
export class GestureRegistrationManager {
  static readonly MAX_SUPPORTED_GESTURE_INTERACTIVE_ZONES = 99;

  private constructor() {}

  static setListener(container: object, listener: GestureListener | null): void {
    recogniserOf(container).listener = listener;
  }

  /** Returns false if the container has too many zones. */
  static register(container: object, zone: GestureInteractiveZone): boolean {
    const { zones } = recogniserOf(container);
    if (zones.size < GestureRegistrationManager.MAX_SUPPORTED_GESTURE_INTERACTIVE_ZONES)
      zones.add(checkZone(zone));
    return zones.has(zone);
  }

  static unregister(container: object, zone: GestureInteractiveZone): void {
    recogniserOf(container).zones.delete(checkZone(zone));
  }

  static unregisterAll(container: object): void {
    recogniserOf(container).zones.clear();
  }
}

function checkZone(zone: GestureInteractiveZone | null): GestureInteractiveZone {
  if (zone === null) throw new IllegalArgumentException('The zone is null');
  return zone;
}

function recogniserOf(container: object): Recogniser {
  if (!(container instanceof Canvas || container instanceof CustomItem))
    throw new IllegalArgumentException('Only a Canvas or a CustomItem has gestures');
  const phone = currentPhone();
  const { byTarget } = phone.service(PointerWatchers);
  if (!byTarget.has(container)) byTarget.set(container, new Recogniser(phone, container));
  return byTarget.get(container) as Recogniser;
}
