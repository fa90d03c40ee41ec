// What the games' generators share. Run one with: node tools/dev/run.js tools/dev/art/GAME/generate.ts
export { type Layer, effect } from './effect';
export { type Colour, type Palette, Picture, dither, mix, rgba } from './picture';
export { type Part, song } from './song';
export { writeResources } from './write';
