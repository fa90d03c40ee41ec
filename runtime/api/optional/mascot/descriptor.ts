import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const mascot: OptionalApi = {
  id: 'mascot',
  title: 'Mascot Capsule Micro3D v3',
  packages: ['com/mascotcapsule/micro3d/v3'],
  module: 'softkey/mascot',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
