import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Adds a caller's number to the list of missed calls. */
    missedCall: string;
  }
}

export const siemens: OptionalApi = {
  id: 'siemens',
  title: "Siemens's API",
  packages: ['com/siemens/mp/game', 'com/siemens/mp/gsm'],
  module: 'softkey/siemens',
  signatures,
  steps: {
    missedCall: { description: "Adds a caller's number to the list of missed calls.", schema: (v) => v.text },
  },
  load: async () => ({ exports: await import('./index') }),
};
