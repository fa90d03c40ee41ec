/** The property under which the JAR's objects and arrays of objects know their class. */
export const CLASS: unique symbol = Symbol('class');

/** `java.lang.Object`. Its methods are in `intrinsics.ts`, because they also serve the API's objects. */
// oxlint-disable-next-line typescript/no-extraneous-class -- its instances are Java's plain objects
export class JavaObject {}
