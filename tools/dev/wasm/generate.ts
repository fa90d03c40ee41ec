// Compiles the rasteriser's loops again: node tools/dev/run.js tools/dev/wasm/generate.ts
import { writeFileSync } from 'node:fs';
import { COMPILED_LOOPS, compiledLoops } from './pixel-loops';

writeFileSync(COMPILED_LOOPS, compiledLoops());
