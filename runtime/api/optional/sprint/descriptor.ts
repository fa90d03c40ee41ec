import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const sprint: OptionalApi = {
  id: 'sprint',
  title: "Sprint's API",
  packages: ['com/sprintpcs/media', 'com/sprintpcs/util'],
  module: 'softkey/sprint',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
