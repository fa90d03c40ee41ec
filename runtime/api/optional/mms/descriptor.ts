import type { OptionalApi } from '#api/optional-api';
import type { Letter } from './letter';
import type { MultipartConnection } from './MultipartMessage';
import signatures from './signatures.txt';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Sends a multimedia message with one part of text to the midlet that listens for `application`. */
    mms: {
      readonly application: string;
      readonly text?: string;
      readonly subject?: string;
      readonly from?: string;
      /** Set only in a message from another handset. */
      readonly letter?: Letter;
    };
  }
}

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    mms: Url extends `mms:${string}` ? MultipartConnection : never;
  }
}

/** What version 2.0 added to Wireless Messaging. A handset that has it also has JSR 120. */
export const mms: OptionalApi = {
  id: 'jsr-205',
  title: 'multimedia messages (JSR 205)',
  packages: ['javax/wireless/messaging'],
  addsTo: 'javax/wireless/messaging',
  module: 'softkey/mms',
  signatures,
  properties: { 'wireless.messaging.version': '2.0', 'wireless.messaging.mms.mmsc': 'http://mmsc.invalid/' },
  permissions: [
    'javax.microedition.io.Connector.mms',
    'javax.wireless.messaging.mms.send',
    'javax.wireless.messaging.mms.receive',
  ],
  schemes: ['mms'],
  keywords: ['mms:'],
  steps: {
    mms: {
      description:
        'Sends a multimedia message with one part of text to the midlet that listens for an application id.',
      schema: (v) =>
        v.strictObject({
          application: v.text,
          text: v.optional(v.text),
          subject: v.optional(v.text),
          from: v.optional(v.phoneNumber),
        }),
    },
  },
  load: async () => ({ exports: await import('./index'), open: (await import('./open')).openMms }),
};
