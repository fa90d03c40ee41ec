import type * as Entries from '../entries';
import { loadBundle, saveCaches } from './launcher';

const [command = '', ...words] = process.argv.slice(2);
const language = words.some((word) => /\.ja[rd]$/i.test(word)) ? 'java' : 'script';
const kind = /^(run|test|pack|inspect|monkey)$/.test(command) ? `${command}-${language}` : 'other';

void (loadBundle('./main.cjs', kind) as typeof Entries).commandLine().then(() => {
  // A run that was refused has compiled too little to be worth keeping.
  if (process.exitCode === 0) saveCaches();
});
