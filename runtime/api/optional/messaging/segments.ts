const { ceil, floor } = Math;

/** The default alphabet of GSM 03.38, and the characters that take two of its codes. */
const GSM_TEXT = /^[\n\r -_a-z£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà\f{|}~€]*$/;
const ESCAPED = /[\f^{}\\[~\]|€]/g;

const SEGMENT_BYTES = 140;
/** A header is a byte of length and its elements: one for 16-bit ports, one for a 16-bit concatenation reference. */
const PORT_BYTES = 6;
const CONCATENATION_BYTES = 6;
const MAX_COUNT = 255;

/** How many SMS segments a payload fills, or 0 if it needs more than they can count. */
export function segmentsOf(payload: string | ArrayLike<number>, hasPort: boolean): number {
  const isText = typeof payload === 'string';
  const isGsm = isText && GSM_TEXT.test(payload);
  const bits = isGsm ? 7 : isText ? 16 : 8;
  const units = payload.length + (isGsm ? (payload.match(ESCAPED)?.length ?? 0) : 0);
  const capacity = (elements: number): number =>
    floor(((SEGMENT_BYTES - (elements && elements + 1)) * 8) / bits);
  const port = hasPort ? PORT_BYTES : 0;
  const count = units <= capacity(port) ? 1 : ceil(units / capacity(port + CONCATENATION_BYTES));
  return count > MAX_COUNT ? 0 : count;
}
