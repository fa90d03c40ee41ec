import type { OptionalApi } from '#api/optional-api';
import { AREA_CODE, CELL_ID, COUNTRY_CODE, IMEI, IMSI, NETWORK_CODE } from '../identity';

/** It has no classes. The properties of the network came with Java Platform 7.3. */
export const sonyEricssonProperties: OptionalApi = {
  id: 'sony-ericsson-properties',
  title: "Sony Ericsson's system properties",
  packages: [],
  module: 'softkey/midp',
  signatures: '',
  properties: {
    'com.sonyericsson.imei': `IMEI ${IMEI.slice(0, 8)}-${IMEI.slice(8, 14)}-${IMEI.slice(14)}-00`,
    'com.sonyericsson.sim.subscribernumber': IMSI,
    'com.sonyericsson.net.mcc': COUNTRY_CODE,
    'com.sonyericsson.net.mnc': NETWORK_CODE,
    'com.sonyericsson.net.cmcc': COUNTRY_CODE,
    'com.sonyericsson.net.cmnc': NETWORK_CODE,
    'com.sonyericsson.net.cellid': CELL_ID,
    'com.sonyericsson.net.lac': AREA_CODE,
    'com.sonyericsson.net.isonhomeplmn': 'true',
    'com.sonyericsson.net.rat': 'GSM',
    'com.sonyericsson.net.status': 'Home PLMN',
  },
  load: async () => ({ exports: {} }),
};
