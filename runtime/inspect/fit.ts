import { heapBytes } from '#api/drawing/images';
import type { Profile } from '#kernel';
import { formatBytes } from '#suite/limits';
import { MANIFEST, SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { MEDIA_API } from './apis';
import { needsOf } from './needs';
import { declaredScreen, formatSize } from './screen';

/** A script says nothing of the size of the same program in bytecode, so only its resources count. */
export function installedSize({ attributes, files, jarSize = 0 }: Suite): number {
  const script = attributes.get(SCRIPT_ATTRIBUTE);
  if (script === undefined) return jarSize;
  const resources = [...files].filter(([name]) => name !== MANIFEST && !name.startsWith(script));
  return resources.reduce((sum, [, bytes]) => sum + bytes.length, 0);
}

/** The platform versions and the APIs that the code needs and this handset lacks. */
export function missingApis(suite: Suite, profile: Profile): string[] {
  const needs = needsOf(suite);
  const reasons: string[] = [];
  if (profile.cldc === '1.0' && needs.additions.cldc)
    reasons.push(`needs CLDC 1.1 (${needs.additions.cldc})`);
  if (profile.midp === '1.0' && needs.additions.midp)
    reasons.push(`needs MIDP 2.0 (${needs.additions.midp})`);
  if (!profile.apis.includes('jsr-135') && needs.additions['jsr-135']) reasons.push(`needs ${MEDIA_API}`);
  return [...reasons, ...needs.lackedBy(profile).map(({ name }) => `needs ${name}`)];
}

/** Why the suite does not fit this handset. It is empty if it does. */
export function misfits(suite: Suite, profile: Profile): string[] {
  const { apis, pictures, pointerOnly } = needsOf(suite);
  const { screen, limits } = profile;
  const unsupported = apis.filter(({ id, optional }) => id === null && !optional);
  const reasons = [
    ...unsupported.map(({ name }) => `needs ${name}, which is not supported yet`),
    ...missingApis(suite, profile),
  ];
  const size = installedSize(suite);
  if (size > (limits.jar ?? Infinity)) {
    reasons.push(`its JAR of ${formatBytes(size)} is over the handset's ${formatBytes(limits.jar!)}`);
  }
  const largest = pictures.at(0);
  if (largest && heapBytes(largest.width * largest.height, screen.bits, false) > limits.heap) {
    reasons.push(
      `its image ${largest.name} (${formatSize(largest)}) is over the heap of ${formatBytes(limits.heap)}`,
    );
  }
  const declared = declaredScreen(suite);
  if (declared && (declared.width > screen.width || declared.height > screen.height)) {
    reasons.push(`was made for a screen of ${formatSize(declared)}`);
  }
  if (pointerOnly && !profile.pointer) reasons.push('needs a pointer');
  return reasons;
}
