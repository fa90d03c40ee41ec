import type { Settings } from '#driver/session/settings';
import type { Stage } from '#driver/monkey/survey';

/** What decides how the games of a collection are played. */
export interface PlaySettings extends Settings {
  readonly device?: string;
  /** Phone milliseconds of input for each game. */
  readonly span: number;
  readonly seed?: number;
}

export const RESULTS = ['ok', 'stuck', 'blank', 'threw', 'failed', 'refused'] as const;
export const PICTURES = ['icon', 'opening', 'play'] as const;
export type PictureKind = (typeof PICTURES)[number];

/** One entry of `games.json`. What is not known of a game is null. */
export interface Game {
  /** The JAR or its JAD, by its path from the collection's folder. */
  readonly file: string;
  readonly name: string | null;
  readonly vendor: string | null;
  readonly version: string | null;
  /** The SHA-256 of the JAR file, and of the attributes and files in it, however they were zipped. */
  readonly hash: string | null;
  readonly contentHash: string | null;
  readonly handset: string | null;
  readonly apis: readonly string[];
  readonly result: (typeof RESULTS)[number];
  readonly reached: Stage;
  readonly screens: number;
  readonly frames: number;
  readonly error: string | null;
  /** The other files that hold the same game. */
  readonly duplicates: readonly string[];
  /** Each picture's path from the output folder. */
  readonly icon: string | null;
  readonly pictures: { readonly opening: string; readonly play: string } | null;
  /** These two are in real time, so they differ from run to run. */
  readonly firstScreenMs: number | null;
  readonly timesRealTime: number | null;
}

/** A game whose pictures have yet to be stored. */
export interface Played {
  readonly game: Game;
  readonly pngs: Partial<Record<PictureKind, Uint8Array>>;
}

export function unplayed(file: string, result: Game['result'], error: string | null): Game {
  const unknown = { name: null, vendor: null, version: null, hash: null, contentHash: null, handset: null };
  const outcome = { result, reached: 'nothing', screens: 0, frames: 0, error } as const;
  const rest = { icon: null, pictures: null, firstScreenMs: null, timesRealTime: null };
  return { file, ...unknown, apis: [], ...outcome, duplicates: [], ...rest };
}

export function captionOf({ file, handset, result, reached }: Game): string {
  return [file, handset ?? '-', result, ...(result === 'refused' ? [] : [reached])].join(' · ');
}
