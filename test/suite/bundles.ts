import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { zipSync } from 'fflate';

export const bytes = (text, encoding = 'utf8') => new Uint8Array(Buffer.from(text, encoding));

export const manifest = (version = '1.0') =>
  `MIDlet-Name: Demo\nMIDlet-Vendor: Acme\nMIDlet-Version: ${version}\nMIDlet-1: Demo, /i.png, a.Demo\n`;

export function jarOf(files = {}, text = manifest()) {
  return zipSync({ 'META-INF/MANIFEST.MF': bytes(text), 'a/Demo.class': bytes('code'), ...files });
}

export const openssl = (folder, ...words) =>
  execFileSync('openssl', words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

/** Makes NAME.key and NAME.pem, good for 30 days. */
export function certify(folder, name, issuer, extensions = []) {
  const issued = issuer ? ['-CA', `${issuer}.pem`, '-CAkey', `${issuer}.key`] : [];
  const request = `req -x509 -newkey rsa:1024 -nodes -days 30 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
  openssl(folder, ...request.split(' '), ...issued, ...extensions.flatMap((each) => ['-addext', each]));
  return [join(folder, `${name}.key`), join(folder, `${name}.pem`)];
}
