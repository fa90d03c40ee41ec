import { X509Certificate, createPrivateKey, sign, type KeyObject } from 'node:crypto';
import { InputError } from '#kernel/input-error';
import type { Attributes } from '#suite/attributes';
import { LIMITS } from '#suite/limits';
import { decodeText } from '#suite/text';
import { readUserFile } from '../files';

function readKey(path: string): KeyObject {
  const pem = decodeText(readUserFile(path, LIMITS.descriptorBytes));
  const passphrase = process.env.SOFTKEY_PASSPHRASE ?? '';
  let key: KeyObject;
  try {
    key = createPrivateKey({ key: pem, passphrase });
  } catch {
    const isLocked = pem.includes('ENCRYPTED');
    const cause = isLocked
      ? 'set SOFTKEY_PASSPHRASE to the passphrase of this key'
      : 'not a private key in PEM';
    throw new InputError(`${path}: ${cause}`);
  }
  if (key.asymmetricKeyType !== 'rsa') throw new InputError(`${path}: MIDP 2.0 signs with RSA keys only`);
  return key;
}

/** The signer's certificate and then its issuers, in whatever order the file has them. A root is left out. */
function readChain(path: string, key: KeyObject, keyPath: string): X509Certificate[] {
  const blocks = decodeText(readUserFile(path, LIMITS.descriptorBytes)).match(
    /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g,
  );
  let certificates: X509Certificate[];
  try {
    certificates = (blocks ?? ['']).map((block) => new X509Certificate(block));
  } catch {
    throw new InputError(`${path}: not a certificate in PEM`);
  }
  const chain: X509Certificate[] = [];
  const issuers = certificates.filter((each) => !each.checkIssued(each));
  for (let next = certificates.find((each) => each.checkPrivateKey(key)); next && !chain.includes(next);) {
    const issued = next;
    chain.push(issued);
    next = issuers.find((each) => issued.checkIssued(each));
  }
  if (chain.length === 0) throw new InputError(`${path}: no certificate here is for the key in ${keyPath}`);
  return chain;
}

/** The attributes with which a JAD signs this JAR, as MIDP 2.0 lays them out. */
export function signJar(jar: Uint8Array, keyPath: string, certificatePath: string): Attributes {
  const key = readKey(keyPath);
  const chain = readChain(certificatePath, key, keyPath);
  return new Map([
    ...chain.map(({ raw }, at) => [`MIDlet-Certificate-1-${at + 1}`, raw.toString('base64')] as const),
    ['MIDlet-Jar-RSA-SHA1', sign('sha1', jar, key).toString('base64')],
  ]);
}
