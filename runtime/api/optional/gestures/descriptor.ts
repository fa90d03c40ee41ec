import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const gestures: OptionalApi = {
  id: 'nokia-gestures',
  title: "Nokia's gestures",
  packages: ['com/nokia/mid/ui/gestures'],
  module: 'softkey/gestures',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
