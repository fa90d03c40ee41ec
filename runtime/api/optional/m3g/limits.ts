// What `Graphics3D.getProperties` reports.
export const MAX_LIGHTS = 8;
export const MAX_VIEWPORT = 2048;
export const MAX_TEXTURE = 1024;
export const MAX_SPRITE_CROP = 1024;
export const MAX_BONES_PER_VERTEX = 4;
export const TEXTURE_UNITS = 2;

/** The specification's limit on the vertices of an array. */
export const MAX_VERTEX_COUNT = 65535;
