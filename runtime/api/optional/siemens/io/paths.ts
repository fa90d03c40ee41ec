import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { ROOT } from '#api/optional/file/card';
import { safeName } from '#api/optional/file/card-files';
import { isValidName } from '#api/optional/file/paths';
import { currentPhone } from '#kernel';

const MAX_DEPTH = 64;
/** The first handsets have the drive `a:`, and later ones number theirs. All are the memory card here. */
const DRIVE = /^[a-z\d]:/i;

export function isAbsolute(name: string): boolean {
  return DRIVE.test(notNull(name));
}

/** The suite's own folder, at which a relative name starts. */
export function storageFolder(): string[] {
  const { attributes } = currentPhone().suite;
  const suite = ['MIDlet-Vendor', 'MIDlet-Name'].map((name) => safeName(attributes.get(name) ?? ''));
  return [ROOT, 'java', 'jam', ...suite, 'storage'];
}

/** Where on the memory card a Siemens file name leads. */
export function cardPathOf(name: string): string[] {
  const names = notNull(name)
    .replace(DRIVE, '')
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
  if (names.length > MAX_DEPTH || !names.every(isValidName))
    throw new IllegalArgumentException(`${name} is not a valid path`);
  return [...(isAbsolute(name) ? [ROOT] : storageFolder()), ...names];
}
