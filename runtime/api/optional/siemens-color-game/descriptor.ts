import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

/** A draft of MIDP 2.0's game API, which Siemens's colour handsets had before it. */
export const siemensColorGame: OptionalApi = {
  id: 'siemens-color-game',
  title: "Siemens's colour game API",
  packages: ['com/siemens/mp/color_game'],
  module: 'softkey/siemens-color-game',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
