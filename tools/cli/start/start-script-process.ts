import type { ProcessKind } from '#tools/node/scripts/process';
import type * as Entries from '../entries';
import { loadBundle, saveCaches } from './launcher';

const kind = process.argv[2] as ProcessKind;

void (loadBundle('./main.cjs', `${kind}-process`) as typeof Entries).scriptProcess(kind, saveCaches);
