import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Picture } from './picture';

/** Writes files by name into a folder, pictures as PNG. */
export function writeResources(folder: string, files: Record<string, Picture | Uint8Array>): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, file] of Object.entries(files)) {
    writeFileSync(join(folder, name), file instanceof Picture ? file.toPng() : file);
  }
}
