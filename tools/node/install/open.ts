import type { Suite } from '#suite/suite';
import { say } from '../terminal';
import { readBundle } from './local';
import { openOnNode } from './node-bundle';

export interface InstallOptions {
  /** Holds downloaded suites and the roots to trust. By default it is the user's data folder. */
  readonly dataDir?: string;
  /** The handset on which an update must start before it is taken. By default it is one that suits the suite. */
  readonly device?: string;
  /** Takes news of a download, and of flaws that do not keep a suite from opening. By default it goes to standard error. */
  readonly notify?: (message: string) => void;
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** Opens a JAR or a JAD, from a path or over HTTP. A path never touches the network. */
export async function openBundle(source: string, options: InstallOptions = {}): Promise<Suite> {
  const { dataDir, notify = say } = options;
  if (isUrl(source)) return (await import('./remote')).install(source, { ...options, notify });
  return openOnNode({ ...readBundle(source), fileName: source, notify }, dataDir);
}
