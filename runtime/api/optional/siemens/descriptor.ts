import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const siemens: OptionalApi = {
  id: 'siemens',
  title: "Siemens's API",
  packages: ['com/siemens/mp/game'],
  module: 'softkey/siemens',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
