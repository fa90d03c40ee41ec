/** What a suite's code names outside itself. */
export interface Usage {
  /** Platform classes, such as `java/util/Vector`, and whether the midlet can do without each. */
  readonly classes: ReadonlyMap<string, { readonly optional: boolean }>;
  /** Platform members. A script's have a name alone, because it does not say on what they are called. */
  readonly members: readonly { owner?: string; name: string; descriptor?: string }[];
  readonly floatingPoint: boolean;
  /** Whether it acts on pointer events, and on keys. */
  readonly pointer: boolean;
  readonly keys: boolean;
}
