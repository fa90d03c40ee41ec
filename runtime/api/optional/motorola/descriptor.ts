import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const motorola: OptionalApi = {
  id: 'motorola',
  title: "Motorola's API",
  packages: ['com/motorola/funlight', 'com/motorola/multimedia'],
  module: 'softkey/motorola',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
