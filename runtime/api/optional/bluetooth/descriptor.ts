import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const bluetooth: OptionalApi = {
  id: 'jsr-82',
  title: 'Bluetooth (JSR 82)',
  packages: ['javax/bluetooth'],
  module: 'softkey/bluetooth',
  signatures,
  properties: { 'bluetooth.api.version': '1.0' },
  permissions: [
    'javax.microedition.io.Connector.bluetooth.client',
    'javax.microedition.io.Connector.bluetooth.server',
  ],
  schemes: ['btspp', 'btl2cap'],
  load: async () => ({ exports: await import('./index'), open: (await import('./open')).openBluetooth }),
};
