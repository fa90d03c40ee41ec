import type { JavaClass } from './java-class';
import type { JavaMethod } from './members';

/**
 * The method that a virtual call of `declared` runs on an instance of a class. Among the API's own
 * methods JavaScript chooses, so any of them is reached through the one that the call names.
 */
export function selectTarget(declared: JavaMethod, type: JavaClass): JavaMethod {
  const target = type.file === null ? declared : type.select(declared);
  return target.isApi && declared.isApi ? declared : target;
}

/** Class hierarchy analysis: the methods that a virtual call can run. A midlet can bring no classes later. */
export function possibleTargets(declared: JavaMethod, receiver: JavaClass): JavaMethod[] {
  const targets = new Set(receiver.file === null ? [declared] : []);
  for (const type of receiver.loader.concreteSubtypes(receiver)) targets.add(selectTarget(declared, type));
  return [...targets];
}
