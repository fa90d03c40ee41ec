/** The place in a document that the parser has reached. Lines and columns count from 1. */
export interface Locator {
  getPublicId(): string | null;
  getSystemId(): string | null;
  getLineNumber(): number;
  getColumnNumber(): number;
}
