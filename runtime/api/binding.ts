/** Takes the receiver first, unless the member is static or a constructor, which returns the new object. */
export type JavaImplementation = (...values: never[]) => unknown;

const bindings = new Map<object, Readonly<Record<string, JavaImplementation>>>();
const stringUsers = new Set<unknown>();

/**
 * Names the implementation of Java members that the TypeScript method of the same name cannot serve,
 * such as overloads that it cannot tell apart. Keys are a name and a descriptor, such as `'abs(J)J'`.
 * A `long` arrives as a bigint.
 */
export function bindJava(type: object, members: Readonly<Record<string, JavaImplementation>>): void {
  bindings.set(type, members);
}

/** Marks implementations that take and give a `JavaString` where others have a `string`. */
export function onJavaStrings<Members extends Record<string, JavaImplementation>>(members: Members): Members {
  for (const implementation of Object.values(members)) stringUsers.add(implementation);
  return members;
}

export function usesJavaStrings(implementation: unknown): boolean {
  return stringUsers.has(implementation);
}

export function javaBinding(type: object, member: string): JavaImplementation | undefined {
  const members = bindings.get(type);
  return members !== undefined && Object.hasOwn(members, member) ? members[member] : undefined;
}
