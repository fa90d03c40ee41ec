/** What a suite's code names outside itself. */
export interface Usage {
  /** Platform classes, such as `java/util/Vector`, and whether the midlet can do without each. */
  readonly classes: ReadonlyMap<string, { readonly optional: boolean }>;
  /** Platform members. A script's have a name alone, because it does not say on what they are called. */
  readonly members: readonly { owner?: string; name: string; descriptor?: string }[];
  readonly floatingPoint: boolean;
}

/** A suite's code, in either language. Only `usage` reads all of it, so that choosing a handset is quick. */
export interface Code {
  /** False only if the code names no class whose name matches. */
  mayName(className: RegExp): boolean;
  /** Whether a name or a string in the code matches. */
  mentions(pattern: RegExp): boolean;
  /** Whether it draws text by fixed numbers, which were meant for fonts that we do not know. */
  placesTextBlindly(): boolean;
  /** Whether it acts on the pointer and on no key. */
  isPointerOnly(): boolean;
  usage(): Usage;
}
