// For objects that are found or made again instead of being copied, such as classes, typefaces and decoded images.
import { registerClass } from './registry';

/**
 * A function at the top of a module, and its arguments. The arguments exist when it is called, but those that
 * are copied are still blank, so it may only keep them.
 */
export type Recipe = readonly [make: (...parts: never[]) => unknown, ...parts: unknown[]];

/** By prototype. */
export const classRecipes = new Map<object, (object: never) => Recipe>();
export const objectRecipes = new WeakMap<object, Recipe>();
/** By prototype. */
export const finishers = new Map<object, (object: never) => void>();

export const pooledBuffers = new WeakSet<ArrayBufferLike>();

/** Puts back what has changed since a savepoint. */
export type Undo = () => void;
/** By prototype. */
export const savers = new Map<object, (object: never) => Undo>();

/** Declares `make` with the arguments that it takes. */
export function recipe<Parts extends unknown[]>(make: (...parts: Parts) => unknown, ...parts: Parts): Recipe {
  return [make as unknown as Recipe[0], ...parts];
}

/** Says how to get each instance of exactly this class again. */
export function rebuildInstances<T extends object>(type: { prototype: T }, how: (object: T) => Recipe): void {
  classRecipes.set(type.prototype, how);
}

/** Says how to get one object again. It must never change. */
export function rebuildObject(object: object, how: Recipe): void {
  objectRecipes.set(object, how);
}

/** The same for a generated class, whose instances are copied. Its constructor must do no harm without arguments. */
export function rebuildClass(type: object, how: Recipe): void {
  registerClass(type);
  rebuildObject(type, how);
}

/** Says that the views on a buffer never overlap, so that each is copied as if it had a buffer of its own. */
export function copyViewsApart(buffer: ArrayBufferLike): void {
  pooledBuffers.add(buffer);
}

/** Calls `finish` with each restored instance of exactly this class, once all objects are whole. */
export function afterRestoring<T extends object>(type: { prototype: T }, finish: (object: T) => void): void {
  finishers.set(type.prototype, finish);
}

/**
 * Calls `save` with each instance of exactly this class that a savepoint meets, before its fields are read. It is for
 * state that a savepoint does not see: in an object that has a recipe, in a transient field or in a module's variable.
 */
export function beforeSavepoint<T extends object>(type: { prototype: T }, save: (object: T) => Undo): void {
  savers.set(type.prototype, save);
}
