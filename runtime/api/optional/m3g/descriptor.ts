import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const m3g: OptionalApi = {
  id: 'jsr-184',
  title: 'Mobile 3D Graphics (M3G, JSR 184)',
  packages: ['javax/microedition/m3g'],
  module: 'softkey/m3g',
  signatures,
  properties: { 'microedition.m3g.version': '1.1' },
  load: async () => ({ exports: await import('./index') }),
};
