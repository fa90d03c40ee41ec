import { heapBytes } from '#api/drawing/images';
import type { Profile } from '#kernel';
import { formatBytes } from '#suite/limits';
import { MANIFEST, SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { declaredScreen } from './evidence/attributes';
import { codeFaultsOf } from './installs';
import { PLATFORM_LISTS } from './lists';
import { needsOf } from './needs';
import { type Requirement, isMet } from './requirements';
import { formatSize } from './sizes';

/** Of many classes and members that no handset has, the first few are named. */
const MISSING_NAMED = 3;

/** A script says nothing of the size of the same program in bytecode, so only its resources count. */
function installedSize({ attributes, files, jarSize = 0 }: Suite): number {
  const script = attributes.get(SCRIPT_ATTRIBUTE);
  if (script === undefined) return jarSize;
  const resources = [...files].filter(([name]) => name !== MANIFEST && !name.startsWith(script));
  return resources.reduce((sum, [, bytes]) => sum + bytes.length, 0);
}

/** One reason for each API that is lacking, and one for all that is missing from the JAR. */
function lacks(unmet: readonly Requirement[]): string[] {
  const byApi = new Map<string, string>();
  const missing = new Set<string>();
  for (const { what, providers, unsupported } of unmet) {
    const list = providers.at(0);
    if (list !== undefined) {
      const because = PLATFORM_LISTS.includes(list) ? ` (${what})` : '';
      if (!byApi.has(list.title)) byApi.set(list.title, `needs ${list.title}${because}`);
    } else if (unsupported !== undefined && !what.startsWith('the class java.')) {
      byApi.set(unsupported, `needs ${unsupported}, which is not supported yet`);
    } else missing.add(what);
  }
  if (missing.size === 0) return [...byApi.values()];
  const more = missing.size > MISSING_NAMED ? ` and ${missing.size - MISSING_NAMED} more` : '';
  const names = [...missing].slice(0, MISSING_NAMED).join(', ');
  return [`needs ${names}${more}, which neither the JAR nor the handset has`, ...byApi.values()];
}

/** Why the suite does not fit this handset. It is empty if it does. */
export function misfits(suite: Suite, profile: Profile): string[] {
  const { requirements, images, isPointerOnly } = needsOf(suite);
  const { screen, limits } = profile;
  const reasons = lacks(requirements.filter((each) => each.need === 'needed' && !isMet(each, profile)));
  const { invokedynamic } = codeFaultsOf(suite);
  if (invokedynamic !== undefined) reasons.push(`${invokedynamic}, which no handset has`);
  const size = installedSize(suite);
  if (size > (limits.jar ?? Infinity)) {
    reasons.push(`its JAR of ${formatBytes(size)} is over the handset's ${formatBytes(limits.jar!)}`);
  }
  const largest = images.at(0);
  if (largest && heapBytes(largest.width * largest.height, screen.bits, false) > limits.heap) {
    reasons.push(`${largest.name} (${formatSize(largest)}) is over the heap of ${formatBytes(limits.heap)}`);
  }
  const declared = declaredScreen(suite);
  if (declared && (declared.width > screen.width || declared.height > screen.height)) {
    reasons.push(`was made for a screen of ${formatSize(declared)}`);
  }
  if (isPointerOnly && !profile.pointer) reasons.push('needs a pointer');
  return reasons;
}
