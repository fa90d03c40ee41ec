import type { Clip } from '#kernel';

/** The types of each format, the usual one first. */
export const CONTENT_TYPES: Readonly<Record<Clip['format'], readonly string[]>> = {
  tones: ['audio/x-tone-seq'],
  imelody: ['audio/imelody', 'text/x-imelody'],
  smaf: ['application/vnd.smaf', 'audio/mmf', 'application/x-smaf'],
  wav: ['audio/x-wav', 'audio/wav'],
  midi: ['audio/midi', 'audio/sp-midi', 'audio/x-midi', 'audio/mid'],
  mp3: ['audio/mpeg', 'audio/mp3'],
  amr: ['audio/amr', 'audio/amr-wb'],
};
