import { misfits } from '#inspect/fit';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import type { Suite } from '#suite/suite';

export function checkFit(spec: string, suite: Suite, profile: Profile): void {
  const reasons = misfits(suite, profile);
  if (reasons.length > 0) throw new InputError(`${spec}: does not fit ${profile.id}: ${reasons.join('; ')}`);
}
