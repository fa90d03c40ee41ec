import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';

/** Why the suite cannot run on this handset. It is empty if it can. */
export function misfits(suite: Suite, profile: Profile): string[] {
  const needsMidp2 = suite.attributes.get('MicroEdition-Profile')?.startsWith('MIDP-2') ?? false;
  return needsMidp2 && profile.midp === '1.0' ? ['needs MIDP 2.0'] : [];
}
