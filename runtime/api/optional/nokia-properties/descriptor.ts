import type { OptionalApi } from '#api/optional-api';
import { AREA_CODE, CELL_ID, COUNTRY_CODE, IMEI, IMSI, NETWORK_CODE } from '../identity';

/** It has no classes. Series 40 has these from its third edition, and Series 60 from its second. */
export const nokiaProperties: OptionalApi = {
  id: 'nokia-properties',
  title: "Nokia's system properties",
  packages: [],
  module: 'softkey/midp',
  signatures: '',
  properties: {
    'com.nokia.IMEI': IMEI,
    'com.nokia.mid.imei': IMEI,
    'com.nokia.mid.imsi': IMSI,
    'com.nokia.mid.countrycode': COUNTRY_CODE,
    'com.nokia.mid.mnc': COUNTRY_CODE + NETWORK_CODE,
    'com.nokia.mid.networkid': `${NETWORK_CODE} (Test)`,
    'com.nokia.mid.networkavailability': 'available',
    'com.nokia.mid.networkstatus': 'home',
    'com.nokia.mid.networksignal': '7 (-60 dBm)',
    'com.nokia.mid.cellid': CELL_ID,
    'Cell-ID': CELL_ID,
    'com.nokia.mid.lac': AREA_CODE,
    'com.nokia.mid.batterylevel': '100',
    'com.nokia.mid.dateformat': 'dd/MM/yyyy',
    'com.nokia.mid.timeformat': 'HH:mm:ss',
  },
  load: async () => ({ exports: {} }),
};
