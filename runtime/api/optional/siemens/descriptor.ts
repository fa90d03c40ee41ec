import type { OptionalApi } from '#api/optional-api';
import { IMEI } from '../identity';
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
  packages: ['', '/game', '/gsm', '/io', '/lcdui', '/m55', '/media', '/media/control', '/ui'].map(
    (name) => `com/siemens/mp${name}`,
  ),
  module: 'softkey/siemens',
  signatures,
  properties: {
    'com.siemens.IMEI': IMEI,
    'com.siemens.imei': IMEI,
    IMEI,
    'com.siemens.OSVersion': '1',
    // The charge of the battery in percent, and the strength of the signal.
    MPJC_CAP: '100',
    MPJCRXLS: '31',
  },
  steps: {
    missedCall: {
      description: "Adds a caller's number to the list of missed calls.",
      schema: (v) => v.phoneNumber,
    },
  },
  load: async () => {
    const exports = await import('./index');
    return { exports, packages: { 'com/siemens/mp/lcdui': { Image: exports.FileImage } } };
  },
};
