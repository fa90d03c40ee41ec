import type { OptionalApi } from '#api/optional-api';
import type { StreamConnectionNotifier } from '#api/javax/microedition/io/interfaces';
import type { L2CAPConnection, L2CAPConnectionNotifier } from './L2CAPConnection';
import signatures from './signatures.txt';

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    // prettier-ignore
    bluetooth:
      Url extends `btspp://localhost:${string}` ? StreamConnectionNotifier :
      Url extends `btl2cap://localhost:${string}` ? L2CAPConnectionNotifier :
      Url extends `btl2cap:${string}` ? L2CAPConnection :
      never;
  }
}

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
