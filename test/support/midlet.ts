import * as midp from 'softkey/midp';
import { launch } from 'softkey/test';
import { scratch } from './cli';

const IMPORTS = `import { ${Object.keys(midp).join(', ')} } from 'softkey/midp';`;

/** A one-file midlet whose `startApp` is `body`, which starts on line 2. `rest` follows the class. */
export function midletSource(body, rest = '') {
  return `${IMPORTS} export default class Main extends MIDlet { async startApp() {\n${body}\n} }\n${rest}`;
}

export function launchSource(source, options = {}) {
  return launch(scratch({ 'main.ts': source }).path('main.ts'), { device: 'nokia-6300', ...options });
}

/** Runs `body` as a midlet's `startApp` for 10 s, and gives the phone with the lines that it printed. */
export async function runBody(body, rest = '', options = {}) {
  const phone = await launchSource(midletSource(body, rest), { allowErrors: true, ...options });
  await phone.wait('10s');
  return { phone, lines: phone.output.split('\n').slice(0, -1), errors: phone.errors };
}
