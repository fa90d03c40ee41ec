import type { OptionalApi } from '#api/optional-api';
import { AREA_CODE, CELL_ID, IMEI, IMSI } from '../identity';
import signatures from './signatures.txt';

export const motorola: OptionalApi = {
  id: 'motorola',
  title: "Motorola's API",
  packages: ['com/motorola/funlight', 'com/motorola/multimedia'],
  module: 'softkey/motorola',
  signatures,
  properties: {
    'com.motorola.IMEI': IMEI,
    IMEI,
    IMSI,
    CellID: CELL_ID,
    LocAreaCode: AREA_CODE,
    batterylevel: '3',
  },
  load: async () => ({ exports: await import('./index') }),
};
