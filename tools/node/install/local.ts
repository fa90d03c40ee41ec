import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { unescape } from 'node:querystring';
import { InputError } from '#kernel/input-error';
import { parseAttributes, type Attributes } from '#suite/attributes';
import { LIMITS } from '#suite/limits';
import { printable } from '#suite/text';
import { readUserFile } from '../files';

/** The size of a plain file, or null for anything else, such as a folder or a pipe. */
function sizeOf(path: string): number | null {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : null;
  } catch {
    return null;
  }
}

/**
 * The JAR at the JAD's relative URL. Collections rename files and sites die, so failing that it is the
 * one beside the JAD that has the URL's last name, the JAD's own name, or the stated size.
 */
function findJar(jadPath: string, jad: Attributes): string {
  const folder = dirname(jadPath);
  const url = (jad.get('MIDlet-Jar-URL') ?? '').replaceAll('\\', '/');
  const spellings = [url, unescape(url.replace(/[?#].*/s, ''))];
  const isRelative = !/^([a-z][\w+.-]*:|\/)/i.test(url);
  const stated = isRelative ? spellings.map((path) => join(folder, path)) : [];
  const exact = stated.find((path) => sizeOf(path) !== null);
  if (exact !== undefined) return exact;

  const folded = (name: string): string => name.normalize().toLowerCase();
  const beside = readdirSync(folder).map((name) => join(folder, name));
  const named = [...spellings.map((path) => basename(path)), `${basename(jadPath, extname(jadPath))}.jar`]
    .flatMap((name) => beside.filter((path) => folded(basename(path)) === folded(name)))
    .filter((path) => sizeOf(path) !== null);
  const hasStatedSize = (path: string): boolean => sizeOf(path) === Number(jad.get('MIDlet-Jar-Size'));
  if (named.length > 0) return named.find(hasStatedSize) ?? named[0];
  const sized = beside.filter((path) => /\.jar$/i.test(path) && hasStatedSize(path));
  if (sized.length === 1) return sized[0];

  if (url === '') throw new InputError(`${jadPath}: not a JAD: it has no MIDlet-Jar-URL`);
  const advice = isRelative ? '' : '; a local JAD downloads nothing, so put the JAR beside it';
  throw new InputError(`${jadPath}: its JAR, ${printable(url)}, is not there${advice}`);
}

/** The bytes of a JAR, or of a JAD and its JAR. */
export function readBundle(path: string): { jar: Uint8Array; jarPath: string; jad?: Uint8Array } {
  const jad = /\.jad$/i.test(path) ? readUserFile(path, LIMITS.descriptorBytes, 'the JAD') : undefined;
  const jarPath = jad === undefined ? path : findJar(path, parseAttributes(jad, path));
  return { jar: readUserFile(jarPath, LIMITS.jarBytes, 'the JAR'), jarPath, jad };
}
