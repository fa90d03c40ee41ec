// What the games' generators share. Run one with: node tools/run.js tools/art/GAME/generate.ts
export { type Layer, effect } from './effect';
export { type Colour, type Palette, Picture, dither, mix, rgba } from './picture';
export { type Part, song } from './song';
export { writeResources } from './write';
