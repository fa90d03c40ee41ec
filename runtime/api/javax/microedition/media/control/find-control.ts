import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Control } from '../Controllable';

/**
 * The control that `getControl` gives for the name of an interface. Only an interface of a `media.control`
 * package may be named without its package.
 */
export function findControl<Kind>(controls: readonly Control[], controlType: string): Kind {
  if (typeof controlType !== 'string') throw new IllegalArgumentException('No control type');
  const name = controlType.replaceAll('.', '/');
  const matches = (each: string): boolean => each === name || each.endsWith(`/media/control/${name}`);
  const found = controls.find((control) =>
    (control.constructor as { interfaces?: readonly string[] }).interfaces?.some(matches),
  );
  return (found ?? null) as Kind;
}
