import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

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
  load: async () => ({ exports: await import('./index'), open: (await import('./sms-connection')).openSms }),
};
