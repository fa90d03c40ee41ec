// What a user may set besides the handset. The CLI, flows, `launch` and the player all come through here.
import {
  type Changes,
  HEAP_BYTES,
  SCREEN_SIDES,
  baseIdOf,
  changed,
  changesIn,
  isHeapSize,
  isScreenSize,
} from '#inspect/changes';
import { sizeIn } from '#inspect/sizes';
import type { Profile, Size } from '#kernel';
import { InputError } from '#kernel/input-error';
import { formatBytes } from '#suite/limits';
import { suiteOf } from '#suite/suite';
import { printable } from '#suite/text';
import { SIZE, bytesOf } from '../steps/units';
import type { Installed } from './program';

/** Plain data, as the user typed it. */
export interface Settings {
  /** The size of the screen, such as `208x208`. */
  readonly screen?: string;
  /** The size of the heap, such as `3MB`. It then does not grow. */
  readonly heap?: string;
  /** System properties, such as `microedition.locale`. */
  readonly properties?: Readonly<Record<string, string>>;
  /** Attributes of the suite, as if they stood in its JAD. */
  readonly attributes?: Readonly<Record<string, string>>;
}

export const EXPECTED_SCREEN = `expected a size such as 208x208, with sides from ${SCREEN_SIDES.least} to ${SCREEN_SIDES.most}`;
export const EXPECTED_HEAP = `expected a size such as 3MB or 512KB, from ${formatBytes(HEAP_BYTES.least)} to ${formatBytes(HEAP_BYTES.most)}`;

/** The screen that a setting gives, unless it is not valid. */
export function screenIn(text: string): Size | undefined {
  const size = sizeIn(text);
  return size !== undefined && isScreenSize(size) ? size : undefined;
}

/** The bytes of heap that a setting gives, unless it is not valid. */
export function heapIn(text: string): number | undefined {
  return SIZE.test(text) && isHeapSize(bytesOf(text)) ? bytesOf(text) : undefined;
}

function refuse(name: string, expected: string, given: unknown): never {
  throw new InputError(`${name}: ${expected}, but it is ${printable(JSON.stringify(given))}`);
}

function pairsOf(name: string, table: unknown = {}): [string, string][] {
  const isTable = typeof table === 'object' && table !== null && !Array.isArray(table);
  if (isTable && Object.values(table).every((value) => typeof value === 'string'))
    return Object.entries(table);
  return refuse(name, 'expected names that each have a text', table);
}

/**
 * The handset with the screen, the heap and the properties that are set. The first two give it an id of its
 * own. `devices` holds the profile from which it was made, if it is a changed handset already.
 */
export function profileWith(profile: Profile, settings: Settings, devices: readonly Profile[]): Profile {
  const { screen, heap, properties } = settings;
  let result = profile;
  if (screen !== undefined || heap !== undefined) {
    const base = profile.id.includes('+') ? devices.find(({ id }) => id === baseIdOf(profile.id)) : undefined;
    const earlier = base === undefined ? {} : changesIn(profile.id);
    const changes: Changes = {
      ...(typeof earlier === 'object' && earlier),
      ...(screen !== undefined && { screen: screenIn(screen) ?? refuse('screen', EXPECTED_SCREEN, screen) }),
      ...(heap !== undefined && { heap: heapIn(heap) ?? refuse('heap', EXPECTED_HEAP, heap) }),
    };
    result = changed(base ?? profile, changes).profile;
    const { growth } = profile;
    if (growth) result = { ...result, growth: { ...growth, heap: changes.heap ?? growth.heap } };
  }
  if (properties === undefined) return result;
  const set = Object.fromEntries(pairsOf('properties', properties));
  return { ...result, properties: { ...result.properties, ...set } };
}

/** The suite with the attributes that are set. */
export function suiteWith(suite: Installed, { attributes }: Settings): Installed {
  const pairs = pairsOf('attributes', attributes).filter(
    ([name, value]) => suite.attributes.get(name) !== value,
  );
  if (pairs.length === 0) return suite;
  for (const [name] of pairs) {
    // MIDP lets no JAD overrule the manifest of a trusted suite.
    if (name.startsWith('Softkey-') || (suite.trusted && suite.attributes.has(name))) {
      const cause = suite.trusted ? 'the suite is signed and trusted' : "it is Softkey's own";
      throw new InputError(`attributes: ${printable(name)} cannot be changed, because ${cause}`);
    }
  }
  const { files, signer, trusted, jarSize, fileName, unreadable, sourcePaths, builtIn } = suite;
  const known = { signer, trusted, jarSize, fileName, unreadable, sourcePaths };
  return Object.assign(suiteOf(new Map([...suite.attributes, ...pairs]), files, known), { builtIn });
}
