import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

export const xml: OptionalApi = {
  id: 'jsr-172-xml',
  title: 'the XML parser (JSR 172)',
  packages: ['javax/xml/parsers', 'org/xml/sax', 'org/xml/sax/helpers'],
  module: 'softkey/xml',
  signatures,
  load: async () => ({ exports: await import('./index') }),
};
