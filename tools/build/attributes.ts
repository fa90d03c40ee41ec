import { existsSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { InputError } from '#kernel/input-error';
import { DEVICE_ATTRIBUTE } from '#suite/suite';
import { readUserFile } from '#tools/node/files';
import type { MidletJson } from './midlet-json';

export interface Project {
  /** The folder or the one source file that the user named. */
  readonly path: string;
  readonly folder: string;
  readonly json: MidletJson;
}

/**
 * The attributes of a built suite: those of midlet.json, then those that the project has `stated` in other
 * files, then defaults. `entry` is the one midlet's class or export. An icon outside the resources joins `files`.
 */
export function attributesOf(
  { path, folder, json }: Project,
  files: Map<string, Uint8Array>,
  entry: string | undefined,
  stated: ReadonlyMap<string, string> = new Map(),
): Map<string, string> {
  /** An icon is named as a resource or as a file of the folder. */
  function iconPath(icon = json.icon): string {
    if (icon === undefined) return stated.get('MIDlet-Icon') ?? '';
    const name = icon.replaceAll('\\', '/').replace(/^\.?\//, '');
    const resource = [name, name.replace(/^res\//, '')].find((each) => files.has(each));
    if (resource !== undefined) return `/${resource}`;
    if (!existsSync(join(folder, name)))
      throw new InputError(`${join(folder, 'midlet.json')}: the icon ${icon} is not under res/`);
    files.set(basename(name), readUserFile(join(folder, name)));
    return `/${basename(name)}`;
  }

  const name =
    json.name ??
    (stated.get('MIDlet-Name') ||
      basename(resolve(path), path === folder ? '' : extname(path)).replaceAll(',', ' '));
  const midlets: MidletJson['midlets'] =
    json.midlets ?? (entry === undefined ? [] : [{ name, export: entry }]);
  const kept = [...stated].filter(([key]) => midlets.length === 0 || !/^MIDlet-\d+$/.test(key));
  const attributes = [
    ['MIDlet-Name', name],
    ['MIDlet-Vendor', json.vendor ?? (stated.get('MIDlet-Vendor') || 'Unknown')],
    ['MIDlet-Version', json.version ?? (stated.get('MIDlet-Version') || '1.0.0')],
    ['MIDlet-Description', json.description],
    ['MIDlet-Icon', iconPath()],
    ...midlets.map((each, at) => [
      `MIDlet-${at + 1}`,
      `${each.name}, ${iconPath(each.icon)}, ${each.class ?? each.export}`,
    ]),
    ['MIDlet-Permissions', json.permissions?.join(', ')],
    // A profile of the user's own does not travel with the bundle.
    [DEVICE_ATTRIBUTE, /\.json$/i.test(json.device ?? '') ? undefined : json.device?.toLowerCase()],
  ].filter((pair): pair is [string, string] => Boolean(pair[1]));
  const all = new Map([
    ...attributes,
    ['MicroEdition-Configuration', 'CLDC-1.0'],
    ['MicroEdition-Profile', 'MIDP-1.0'],
    ...kept,
    ...attributes,
    ...Object.entries(json.attributes ?? {}),
  ]);
  return new Map([...all].filter(([, value]) => value !== ''));
}
