import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const nokiaFrameAnimator: OptionalApi = {
  id: 'nokia-frame-animator',
  title: "Nokia's frame animator",
  packages: ['com/nokia/mid/ui/frameanimator'],
  module: 'softkey/nokia-frame-animator',
  signatures,
  properties: { 'com.nokia.mid.ui.frameanimator.fps': '30', 'com.nokia.mid.ui.frameanimator.pps': '2000' },
  load: async () => ({ exports: await import('./index') }),
};
