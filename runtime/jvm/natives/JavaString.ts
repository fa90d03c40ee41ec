import { StringIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { hashOfString } from '#api/java/lang/text';
import { traceWith } from '#kernel';

/** A Java String: an identity round a JavaScript string. Its methods are those that the API may call. */
export class JavaString {
  declare readonly text: string;

  static {
    traceWith(JavaString, ({ text }) => 8 + text.length);
  }

  constructor(text: string) {
    this.text = text;
  }

  length(): number {
    return this.text.length;
  }

  charAt(index: number): number {
    const { text } = this;
    if (index >>> 0 >= text.length) throw new StringIndexOutOfBoundsException(index);
    return text.charCodeAt(index);
  }

  hashCode(): number {
    return hashOfString(this.text);
  }

  equals(other: unknown): boolean {
    return other instanceof JavaString ? other.text === this.text : other === this.text;
  }

  toString(): string {
    return this.text;
  }
}
