import { misfits } from '#inspect/fit';
import { installFaults } from '#inspect/installs';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';

export function checkFit(spec: string, suite: Suite, profile: Profile): void {
  const reasons = misfits(suite, profile);
  if (reasons.length > 0) throw new InputError(`${spec}: does not fit ${profile.id}: ${reasons.join('; ')}`);
}

/** A bundle of TypeScript is for Softkey alone, so it only has to fit. */
export function checkInstalls(spec: string, suite: Suite, profile: Profile): void {
  checkFit(spec, suite, profile);
  const reasons = suite.attributes.has(SCRIPT_ATTRIBUTE) ? [] : installFaults(suite, profile);
  if (reasons.length > 0)
    throw new InputError(
      `${spec}: runs in Softkey, but a real ${profile.id} would not install it: ${reasons.join('; ')}`,
    );
}
