import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const vodafone: OptionalApi = {
  id: 'vodafone',
  title: "Vodafone's API",
  packages: ['com/vodafone/v10/sound', 'com/vodafone/v10/system/device'],
  module: 'softkey/vodafone',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
