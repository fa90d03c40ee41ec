// What makers' system properties say of the handset and its network. All of it is from the ranges kept for tests.

export const IMEI = '004400000000008';
/** The mobile country code and network code of the test network. */
export const COUNTRY_CODE = '001';
export const NETWORK_CODE = '01';
export const IMSI = '001010000000001';
export const CELL_ID = '1';
export const AREA_CODE = '1';
