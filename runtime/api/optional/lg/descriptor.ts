import type { OptionalApi } from '#api/optional-api';
import { IMEI } from '../identity';
import signatures from './signatures.txt';

export const lg: OptionalApi = {
  id: 'lg',
  title: "LG's MMPP API",
  packages: ['mmpp/lang', 'mmpp/media', 'mmpp/media/phrase', 'mmpp/microedition/lcdui', 'mmpp/phone'],
  module: 'softkey/lg',
  signatures,
  properties: { 'com.lge.imei': IMEI, 'com.lge.batterylevel': '100' },
  load: async () => {
    const exports = await import('./index');
    return { exports, hooks: { 'mmpp/microedition/lcdui/GraphicsX': { cast: exports.asGraphicsX } } };
  },
};
