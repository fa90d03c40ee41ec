import { readFileSync } from 'node:fs';
import { MEMORY_WORDS } from '#gfx/pixel-memory';
import { compile } from './compile';

const SOURCES = ['loops/images', 'loops/shapes', 'blend', 'integers'].map((name) => `runtime/gfx/${name}.ts`);
const EXPORTED = ['transfer', 'reducePixels', 'fill', 'runs', 'dots', 'line', 'triangle'];

export const COMPILED_LOOPS = 'runtime/gfx/loops/compiled.json';

/** What that file must hold: the module in base64. */
export function compiledLoops(): string {
  const sources = new Map(SOURCES.map((path) => [path, readFileSync(path, 'utf8')]));
  return `"${Buffer.from(compile(sources, EXPORTED, 4 * MEMORY_WORDS)).toString('base64')}"\n`;
}
