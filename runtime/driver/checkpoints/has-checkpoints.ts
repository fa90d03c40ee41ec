import { SCRIPT_ATTRIBUTE } from '#suite/names';
import type { Suite } from '#suite/suite';

/** Whether a run can have checkpoints. A script's suspended functions cannot be copied. */
export function hasCheckpoints({
  phones,
}: {
  readonly phones: readonly { readonly suite: Suite }[];
}): boolean {
  return phones.every(({ suite }) => !suite.attributes.has(SCRIPT_ATTRIBUTE));
}
