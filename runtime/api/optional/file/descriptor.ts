import type { OptionalApi } from '#api/optional-api';
import type { FileConnection } from './FileConnection';
import signatures from './signatures.txt';

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    file: Url extends `file:${string}` ? FileConnection : never;
  }
}

/** Where midlets ask to keep each kind of file. The card starts empty, so they are all its root. */
const FOLDERS = Object.fromEntries(
  ['memorycard', 'photos', 'videos', 'graphics', 'tones', 'music', 'recordings', 'private'].map((kind) => [
    `fileconn.dir.${kind}`,
    'file:///E:/',
  ]),
);

export const file: OptionalApi = {
  id: 'jsr-75-file',
  title: 'FileConnection (JSR 75)',
  packages: ['javax/microedition/io/file'],
  module: 'softkey/file',
  signatures,
  properties: { 'microedition.io.file.FileConnection.version': '1.0', 'file.separator': '/', ...FOLDERS },
  permissions: ['javax.microedition.io.Connector.file.read', 'javax.microedition.io.Connector.file.write'],
  schemes: ['file'],
  load: async () => ({
    exports: await import('./index'),
    open: (await import('./card-connection')).openFile,
  }),
};
