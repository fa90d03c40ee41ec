import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const palm: OptionalApi = {
  id: 'kjava',
  title: "the Palm KVM's API",
  packages: ['com/sun/kjava'],
  module: 'softkey/palm',
  signatures,
  load: async () => ({
    exports: await import('./index'),
    hooks: { 'com/sun/kjava/Spotlet': { fromMain: (await import('./Spotlet')).spotletRunning } },
  }),
};
