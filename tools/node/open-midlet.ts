import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Installed } from '#driver/session/program';
import { InputError } from '#kernel/input-error';
import type { BuildOptions } from '#tools/build/project';
import { packageRoot } from './paths';
import { isUrl, openBundle } from './install/open';

export const BUILT_IN = ['pong', 'basketball', 'iceblox', 'deep-space', 'conkaz', 'canyon'];

export interface MidletPlace extends BuildOptions {
  /** The folder that a relative path starts from. */
  readonly from?: string;
  /** Where a suite from a URL is kept. */
  readonly dataDir?: string;
  /** The handset on which an update from a URL is tried. */
  readonly device?: string;
}

/** Loads a MIDLET: a built-in name, a folder of sources, a `.ts`, `.java`, `.jar` or `.jad` file, or a URL. */
export async function loadMidlet(spec: string, place: MidletPlace = {}): Promise<Installed> {
  return (await loadMidletWithSources(spec, place)).suite;
}

/** As `loadMidlet`, with the files whose change would change the suite. */
export async function loadMidletWithSources(
  spec: string,
  { from, dataDir, device, ...options }: MidletPlace = {},
): Promise<{ suite: Installed; sources: string[] }> {
  if (isUrl(spec)) return { suite: await openBundle(spec, { dataDir, device }), sources: [] };
  if (BUILT_IN.includes(spec)) {
    const jar = join(packageRoot, 'dist', 'midlets', `${spec}.jar`);
    return { suite: Object.assign(await openBundle(jar), { builtIn: true }), sources: [jar] };
  }
  const path = from === undefined || isAbsolute(spec) ? spec : join(from, spec.replaceAll('\\', '/'));
  if (!existsSync(path)) {
    const hint = /[./\\]/.test(spec)
      ? ''
      : `, and no built-in midlet of that name. Those are ${BUILT_IN.join(', ')}.`;
    throw new InputError(`${path}: no such file or folder${hint}`);
  }
  if (statSync(path).isDirectory() || /\.(ts|java)$|(^|[\\/])midlet\.json$/i.test(path)) {
    const { buildMidlet } = await import('#tools/build/project');
    return buildMidlet(basename(path) === 'midlet.json' ? dirname(path) : path, options);
  }
  return { suite: await openBundle(path, { dataDir }), sources: [path, path.replace(/\.jad$/i, '.jar')] };
}
