/** A sound that is damaged, too large or in a format that we cannot play. */
export class SoundError extends Error {}
