// The fields of a running Java midlet, for the player's Develop tab and the step `setField`.
import type { FieldBrowser, Variable, Variables } from '#jvm/load';
import type { Phone } from '#kernel';

export type { FieldBrowser, Variable, Variables };

let browserOf: (phone: Phone) => FieldBrowser | null = () => null;

/** The browser comes with the Java machine, which is loaded only for a Java midlet. */
export function provideFields(of: typeof browserOf): void {
  browserOf = of;
}

/** Null unless the phone runs a Java midlet. */
export function fieldsOf(phone: Phone): FieldBrowser | null {
  return browserOf(phone);
}
