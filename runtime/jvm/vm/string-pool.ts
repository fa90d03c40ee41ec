import { type JavaString, javaString } from '#api/java/lang/JavaString';
import { ClassFormatError } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { OBJECT_BYTES } from '#kernel';
import type { ClassLoader } from '../link/class-loader';
import type { JavaClass } from '../link/java-class';

/** The interned strings. Every literal of the JAR is one from the launch on, though it is made only when it is needed. */
export class StringPool {
  /** The strings that the midlet made and interned. They stay in the heap for good. */
  readonly kept: JavaString[] = [];
  readonly #byText = new Map<string, JavaString>();
  #literals: Set<string> | undefined;

  constructor(private readonly loader: ClassLoader) {}

  literal(text: string): JavaString {
    let string = this.#byText.get(text);
    if (string === undefined) this.#byText.set(text, (string = javaString(text)));
    return string;
  }

  /** `String.intern`. */
  intern(candidate: JavaString): JavaString {
    const { text } = candidate;
    this.#literals ??= new Set(this.loader.jarClasses.flatMap(literalsOf));
    if (this.#byText.has(text) || this.#literals.has(text)) return this.literal(text);
    claimMemory(text.length + OBJECT_BYTES);
    this.kept.push(candidate);
    this.#byText.set(text, candidate);
    return candidate;
  }
}

export function literalsOf({ file }: JavaClass): string[] {
  try {
    return file!.pool.references().strings;
  } catch (error) {
    if (error instanceof ClassFormatError) return [];
    throw error;
  }
}
