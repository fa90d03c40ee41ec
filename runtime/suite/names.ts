// What every launch imports from here does not bring the hash function of `suite.ts` into the player's first download.

/** Names the file in a TypeScript midlet's suite that holds its script. */
export const SCRIPT_ATTRIBUTE = 'Softkey-Script';
/** The id of the handset on which a built midlet opens if none is named. */
export const DEVICE_ATTRIBUTE = 'Softkey-Device';
export const FORMAT_ATTRIBUTE = 'Softkey-Format';
/** The version of that layout. */
export const FORMAT = 1;
/** In a JAD, the digests by which `softkey pack` knows its own output. */
export const PACKED_ATTRIBUTE = 'Softkey-Packed';
export const MANIFEST = 'META-INF/MANIFEST.MF';
