import type { SoundEffect } from '../types';

export type SettingsOf<Kind> = Extract<SoundEffect, { kind: Kind }>;

/** An audio effect on one side of a stereo signal. */
export interface Effect<Kind extends SoundEffect['kind']> {
  configure(settings: SettingsOf<Kind>): void;
  /** Takes a sample, and gives the one that is heard in its place. */
  next(sample: number): number;
}
