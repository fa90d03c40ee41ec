import type { OptionalApi } from '#api/optional-api';
import type { MessageConnection } from './interfaces';
import { SMS_PUSH } from './push';
import signatures from './signatures.txt';

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    messaging: Url extends `sms:${string}` ? MessageConnection : never;
  }
}

export const messaging: OptionalApi = {
  id: 'jsr-120',
  title: 'Wireless Messaging (JSR 120)',
  packages: ['javax/wireless/messaging'],
  module: 'softkey/messaging',
  signatures,
  properties: { 'wireless.messaging.sms.smsc': '+10000000000' },
  permissions: [
    'javax.microedition.io.Connector.sms',
    'javax.wireless.messaging.sms.send',
    'javax.wireless.messaging.sms.receive',
  ],
  schemes: ['sms'],
  push: { sms: SMS_PUSH },
  load: async () => ({ exports: await import('./index'), open: (await import('./sms-connection')).openSms }),
};
