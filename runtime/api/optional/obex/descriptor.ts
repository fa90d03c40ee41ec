import type { OptionalApi } from '#api/optional-api';
import type { ClientSession } from './client';
import type { SessionNotifier } from './server';
import signatures from './signatures.txt';

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    // prettier-ignore
    obex:
      Url extends `${'btgoep' | 'irdaobex'}://localhost${string}` | `tcpobex://:${string}` | 'tcpobex://' ? SessionNotifier :
      Url extends `${'btgoep' | 'irdaobex' | 'tcpobex'}:${string}` ? ClientSession :
      never;
  }
}

/** JSR 82 lets a handset have Bluetooth without it. */
export const obex: OptionalApi = {
  id: 'jsr-82-obex',
  title: 'OBEX (JSR 82)',
  packages: ['javax/obex'],
  module: 'softkey/obex',
  signatures,
  properties: { 'obex.api.version': '1.0' },
  permissions: ['client', 'server', 'client.tcp', 'server.tcp'].map(
    (role) => `javax.microedition.io.Connector.obex.${role}`,
  ),
  schemes: ['btgoep', 'irdaobex', 'tcpobex'],
  keywords: ['btgoep:', 'obex:'],
  load: async () => ({ exports: await import('./index'), open: (await import('./open')).openObex }),
};
