import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

/** What Motorola's MIDP 1.0 handsets had in place of MIDP 2.0's game and media APIs. */
export const motorolaGame: OptionalApi = {
  id: 'motorola-game',
  title: "Motorola's gaming API",
  packages: ['com/motorola/game', 'com/motorola/midi'],
  module: 'softkey/motorola-game',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
