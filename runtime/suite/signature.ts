import { sha1 } from '@noble/hashes/legacy.js';
import forge from 'node-forge';
import { InputError } from '#kernel/input-error';
import type { Attributes } from './attributes';
import { latin1 } from './text';

type Certificate = forge.pki.Certificate;

/** What decides whether a signed suite is trusted. */
export interface Trust {
  /** Root certificates, as PEM. */
  readonly roots: readonly string[];
  /** Today's date, in milliseconds since 1970. */
  readonly now: number;
}

/** The most that signing tools offer is 16384. The time to check a signature grows with the cube. */
const MAX_KEY_BITS = 16384;

const CERTIFICATE_PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Each path is `MIDlet-Certificate-n-1`, the signer's, and then its issuers. All have the same signer's key. */
function certificatePaths(jad: Attributes): string[][] {
  const paths: string[][] = [];
  for (let n = 1; jad.has(`MIDlet-Certificate-${n}-1`); n++) {
    const path: string[] = [];
    for (let m = 1; jad.has(`MIDlet-Certificate-${n}-${m}`); m++)
      path.push(jad.get(`MIDlet-Certificate-${n}-${m}`)!);
    paths.push(path);
  }
  return paths;
}

function parseCertificate(base64: string): Certificate {
  return forge.pki.certificateFromAsn1(forge.asn1.fromDer(forge.util.decode64(base64)), true);
}

/** The key alone, so that a certificate of an unknown kind, such as one hashed with MD2, still yields it. */
function keyOf(base64: string, fileName: string): forge.pki.rsa.PublicKey {
  try {
    const [body] = forge.asn1.fromDer(forge.util.decode64(base64)).value as forge.asn1.Asn1[];
    const fields = body.value as forge.asn1.Asn1[];
    const hasVersion = fields[0].tagClass === forge.asn1.Class.CONTEXT_SPECIFIC;
    const key = forge.pki.publicKeyFromAsn1(fields[hasVersion ? 6 : 5]) as forge.pki.rsa.PublicKey;
    if (key.n.bitLength() <= MAX_KEY_BITS && key.e.bitLength() <= 64) return key;
  } catch {
    // Reported below.
  }
  throw new InputError(`${fileName}: MIDlet-Certificate-1-1 is not an X.509 certificate with an RSA key`);
}

function signs(key: forge.pki.rsa.PublicKey, jar: Uint8Array, signature: string): boolean {
  try {
    return key.verify(latin1(sha1(jar)), forge.util.decode64(signature));
  } catch {
    return false;
  }
}

/**
 * MIDP 2.0 asks that a key usage allows digital signatures, and that a critical extended key usage allows code
 * signing. Forge refuses every critical extension that it does not check itself, so that one is then unmarked.
 */
function maySignCode(certificate: Certificate, isSigner: boolean): boolean {
  const extension = (name: string): Record<string, boolean> | undefined =>
    certificate.extensions.find((each) => each.name === name);
  const [usage, extended] = [extension('keyUsage'), extension('extKeyUsage')];
  if (isSigner && usage !== undefined && !usage.digitalSignature) return false;
  if (!extended?.critical) return true;
  extended.critical = false;
  return extended.codeSigning === true;
}

/** A text may hold several. One that forge cannot read, such as one with an elliptic key, signs no suite. */
function rootsIn(pem: string): Certificate[] {
  return (pem.match(CERTIFICATE_PEM) ?? []).flatMap((block) => {
    try {
      return [forge.pki.certificateFromPem(block, true)];
    } catch {
      return [];
    }
  });
}

function leadsToRoot(path: string[], key: forge.pki.rsa.PublicKey, { roots, now }: Trust): boolean {
  try {
    const chain = path.map(parseCertificate);
    const { n, e } = chain[0].publicKey as forge.pki.rsa.PublicKey;
    if (!chain.every((certificate, at) => maySignCode(certificate, at === 0))) return false;
    const store = forge.pki.createCaStore(roots.flatMap(rootsIn));
    const options = { validityCheckDate: new Date(now) };
    return n.equals(key.n) && e.equals(key.e) && forge.pki.verifyCertificateChain(store, chain, options);
  } catch {
    return false;
  }
}

/** Refuses a JAR that is not the one signed. An expired or unknown certificate only makes it untrusted. */
export function verifySignature(
  jar: Uint8Array,
  jad: Attributes,
  fileName: string,
  trust?: Trust,
): { signer: string; trusted: boolean } {
  const paths = certificatePaths(jad);
  if (paths.length === 0)
    throw new InputError(`${fileName}: it is signed, but has no MIDlet-Certificate-1-1`);
  const key = keyOf(paths[0][0], fileName);
  if (!signs(key, jar, jad.get('MIDlet-Jar-RSA-SHA1')!)) {
    throw new InputError(
      `${fileName}: the signature does not match: the JAR was changed after it was signed`,
    );
  }
  const encodedKey = forge.asn1.toDer(forge.pki.publicKeyToAsn1(key)).getBytes();
  return {
    signer: forge.md.sha256.create().update(encodedKey).digest().toHex(),
    trusted:
      trust !== undefined && trust.roots.length > 0 && paths.some((path) => leadsToRoot(path, key, trust)),
  };
}
