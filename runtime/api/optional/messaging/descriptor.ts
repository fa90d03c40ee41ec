import type { OptionalApi } from '#api/optional-api';
import type { MessageConnection } from './interfaces';
import { SMS_PUSH } from './push';
import signatures from './signatures.txt';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Sends a cell broadcast message on a channel. */
    broadcast: { readonly channel: number; readonly text: string };
  }
}

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    messaging: Url extends `${'sms' | 'cbs'}:${string}` ? MessageConnection : never;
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
    'javax.microedition.io.Connector.cbs',
    'javax.wireless.messaging.cbs.receive',
  ],
  schemes: ['sms', 'cbs'],
  push: { sms: SMS_PUSH },
  steps: {
    broadcast: {
      description: 'Sends a cell broadcast message on a channel.',
      schema: (v) => v.strictObject({ channel: v.whole(0, 0xffff), text: v.text }),
    },
  },
  load: async () => ({ exports: await import('./index'), open: (await import('./open')).openMessaging }),
};
