/** Something that the phone's speaker does at a phone time. Plain data. */
export type SoundEvent = { kind: 'silence'; time: number };
