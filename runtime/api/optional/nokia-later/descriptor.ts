import type { OptionalApi } from '#api/optional-api';
import { ORIENTATIONS } from './orientations';
import signatures from './signatures.txt';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Turns the handset on its side, or back. */
    orientation: (typeof ORIENTATIONS)[number];
  }
}

/** What versions 1.4 to 1.7 added to Nokia UI, for handsets with touch screens. */
export const nokiaLater: OptionalApi = {
  id: 'nokia-ui-later',
  title: 'later Nokia UI',
  packages: ['com/nokia/mid/ui', 'com/nokia/mid/ui/multipointtouch', 'com/nokia/mid/ui/orientation'],
  addsTo: 'com/nokia/mid/ui',
  module: 'softkey/nokia-later',
  signatures,
  properties: {
    'com.nokia.mid.ui.version': '1.6',
    'com.nokia.mid.ui.customfontsize': 'false',
    'com.nokia.mid.ui.tactilefeedback': 'false',
    'com.nokia.mid.ui.multipointtouch.version': '1.0',
    'com.nokia.keyboard.type': 'None',
  },
  steps: {
    orientation: {
      description: 'Turns the handset on its side, or back.',
      schema: (v) => v.picklist(ORIENTATIONS),
    },
  },
  load: async () => ({ exports: await import('./index') }),
};
