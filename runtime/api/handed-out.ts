/** Classes that no package exports, but whose instances midlets get to hold. They are frozen like the others. */
export const HANDED_OUT = new Set<object>();

export function handedOut(...types: object[]): void {
  for (const type of types) HANDED_OUT.add(type);
}
