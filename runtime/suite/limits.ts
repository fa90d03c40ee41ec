import { InputError } from '#kernel/input-error';

const MB = 1024 * 1024;

/** Far above any real midlet, and low enough that a hostile file is refused within 256 MB. */
export const LIMITS = {
  jarBytes: 64 * MB,
  inflatedBytes: 128 * MB,
  entries: 30_000,
  /** Of a JAD, and of a manifest. */
  descriptorBytes: 4 * MB,
} as const;

/** Of a file of exported saves. */
export const MAX_EXPORT_BYTES = 256 * MB;

/** A size as people say it, in units of 1024. */
export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < MB ? `${Math.round(bytes / 1024)} KB` : `${Number((bytes / MB).toFixed(1))} MB`;
}

export function checkSize(fileName: string, what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new InputError(`${fileName}: ${what} is over the limit of ${formatBytes(limit)}`);
}
