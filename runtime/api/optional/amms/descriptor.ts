import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

const CONTROL_PACKAGES = ['', '/audio3d', '/audioeffect', '/camera', '/imageeffect', '/tuner'];

/** A handset has the music and 3D audio capabilities. The interfaces of the others exist, but nothing gives them. */
export const amms: OptionalApi = {
  id: 'jsr-234',
  title: 'the Advanced Multimedia Supplements (JSR 234)',
  packages: [
    'javax/microedition/amms',
    ...CONTROL_PACKAGES.map((name) => `javax/microedition/amms/control${name}`),
  ],
  module: 'softkey/amms',
  signatures,
  properties: {
    'microedition.amms.version': '1.1',
    'supports.mediacapabilities': 'music audio3d',
    'audio.samplerates': '8000 11025 16000 22050 32000 44100 48000',
    'audio3d.simultaneouslocations': '32',
  },
  keywords: ['amms.control'],
  load: async () => ({
    exports: await import('./index'),
    playerControls: (await import('./player-controls')).controlsOfPlayer,
  }),
};
