/** The player's build of the library has no more than this. */
export function loadFflate(): Pick<typeof import('fflate'), 'Inflate'>;
