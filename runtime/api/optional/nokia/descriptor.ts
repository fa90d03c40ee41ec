import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const nokia: OptionalApi = {
  id: 'nokia-ui',
  title: 'Nokia UI',
  packages: ['com/nokia/mid/sound', 'com/nokia/mid/ui'],
  module: 'softkey/nokia',
  signatures,
  quirks: ['opaque-nokia-polygons'],
  load: async () => ({
    exports: await import('./index'),
    hooks: {
      'com/nokia/mid/ui/DirectGraphics': { cast: (await import('./ui/DirectUtils')).asDirectGraphics },
    },
  }),
};
