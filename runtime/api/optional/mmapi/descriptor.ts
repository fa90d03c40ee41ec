import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

/** MIDP 2.0 has a subset of these classes, so they are written there. This lets a JAR see the rest. */
export const mmapi: OptionalApi = {
  id: 'jsr-135',
  title: 'Mobile Media (JSR 135)',
  packages: [
    'javax/microedition/media',
    'javax/microedition/media/control',
    'javax/microedition/media/protocol',
  ],
  module: 'softkey/midp',
  signatures,
  properties: {
    'microedition.media.version': '1.1',
    'supports.mixing': 'true',
    'supports.audio.capture': 'false',
    'supports.video.capture': 'false',
    'supports.recording': 'false',
  },
  load: async () => ({ exports: await import('#api/midp') }),
};
