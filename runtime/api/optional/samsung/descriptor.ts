import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const samsung: OptionalApi = {
  id: 'samsung',
  title: "Samsung's API",
  packages: ['com/samsung/util'],
  module: 'softkey/samsung',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
