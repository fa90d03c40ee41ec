import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const infrared: OptionalApi = {
  id: 'infrared',
  title: 'infrared',
  packages: ['softkey/infrared'],
  module: 'softkey/infrared',
  signatures,
  isEverywhere: true,
  load: async () => ({ exports: await import('./index') }),
};
