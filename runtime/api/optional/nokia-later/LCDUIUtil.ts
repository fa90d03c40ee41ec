import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { currentPhone } from '#kernel';

const STATUS_ZONE = 'nokia.ui.canvas.status_zone';

class Traits {
  readonly byTarget = new WeakMap<object, Map<string, unknown>>();
}

function traitsOf(target: object, traitName: string): Map<string, unknown> {
  if (target == null || traitName == null || typeof target !== 'object')
    throw new IllegalArgumentException('INVALID_ARGUMENT');
  if (!traitName.startsWith('nokia.ui.')) throw new IllegalArgumentException('NOT_SUPPORTED');
  const { byTarget } = currentPhone().service(Traits);
  if (!byTarget.has(target)) byTarget.set(target, new Map());
  return byTarget.get(target)!;
}

/** Hints for the look of Nokia's screens. They are kept, and change nothing that is shown. */
export class LCDUIUtil {
  private constructor() {}

  static setObjectTrait(target: object, traitName: string, value: unknown): boolean {
    traitsOf(target, traitName).set(traitName, value);
    return true;
  }

  static getObjectTrait(target: object, traitName: string): unknown {
    return traitsOf(target, traitName).get(traitName) ?? null;
  }

  static setStatusZoneVisibility(container: object, mode: unknown): void {
    LCDUIUtil.setObjectTrait(container, STATUS_ZONE, mode);
  }
}
