import type { TLSSocket } from 'node:tls';
import type { TlsFacts } from '#kernel/network';

/** MIDP gives the version that the protocol's records carry. */
const VERSIONS: Readonly<Record<string, string>> = {
  TLSv1: '3.1',
  'TLSv1.1': '3.2',
  'TLSv1.2': '3.3',
  'TLSv1.3': '3.4',
};

/** Node 20 gives neither a certificate's algorithm nor its version, so both are looked up in its DER bytes. */
const ALGORITHMS = [
  ['06092a864886f70d010105', 'sha-1WithRSAEncryption'],
  ['06092a864886f70d01010b', 'sha256WithRSAEncryption'],
  ['06092a864886f70d01010c', 'sha384WithRSAEncryption'],
  ['06092a864886f70d01010d', 'sha512WithRSAEncryption'],
  ['06082a8648ce3d040302', 'ecdsa-with-SHA256'],
  ['06082a8648ce3d040303', 'ecdsa-with-SHA384'],
];
const VERSION_3 = 'a003020102';

/** Node gives one escaped attribute a line. MIDP joins them, unescaped, with semicolons. */
function printableName(lines = ''): string {
  return lines
    .replace(/\\(.)/g, '$1')
    .replace(/^emailAddress=/m, 'EmailAddress=')
    .replaceAll('\n', ';');
}

export function tlsFactsOf(socket: TLSSocket): TlsFacts {
  const { raw, subject, issuer, serialNumber, validFrom, validTo } = socket.getPeerX509Certificate()!;
  return {
    version: VERSIONS[socket.getProtocol() ?? ''] ?? '',
    cipherSuite: socket.getCipher().standardName,
    certificate: {
      subject: printableName(subject),
      issuer: printableName(issuer),
      version: raw.includes(VERSION_3, 0, 'hex') ? '2' : '0',
      algorithm: ALGORITHMS.find(([oid]) => raw.includes(oid, 0, 'hex'))?.[1] ?? 'unknown',
      serialNumber: serialNumber.replace(/(..)(?=.)/g, '$1:'),
      notBefore: Date.parse(validFrom),
      notAfter: Date.parse(validTo),
    },
  };
}
