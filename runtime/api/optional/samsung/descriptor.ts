import type { OptionalApi } from '#api/optional-api';
import { CELL_ID, IMEI } from '../identity';
import signatures from './signatures.txt';

export const samsung: OptionalApi = {
  id: 'samsung',
  title: "Samsung's API",
  packages: ['com/samsung/util'],
  module: 'softkey/samsung',
  signatures,
  properties: { 'com.samsung.imei': IMEI, 'com.samsung.IMEI': IMEI, 'com.samsung.cellid': CELL_ID },
  load: async () => ({ exports: await import('./index') }),
};
