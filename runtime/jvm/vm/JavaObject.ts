import type { JavaClass } from '../link/java-class';

/** The JAR's objects and arrays of objects know their class. The API's objects and arrays of numbers do not. */
export interface Tagged {
  $class?: JavaClass;
  /** The `id` of the class, on the JAR's objects alone. */
  $id?: number;
}

export type Constructor = new (...values: unknown[]) => object;

/** `java.lang.Object`. Its methods are natives, because they also serve the API's objects. */
// oxlint-disable-next-line typescript/no-extraneous-class -- its instances are Java's plain objects
export class JavaObject {}
