/** The most that a network carries in one message. */
export const MAX_MESSAGE_BYTES = 300 * 1024;

export interface PartData {
  readonly content: Int8Array;
  readonly mimeType: string;
  readonly contentId: string;
  readonly location: string | null;
  readonly encoding: string | null;
}

/** A multimedia message on its way. It shares no object with a midlet. */
export interface Letter {
  readonly to: readonly string[];
  readonly cc: readonly string[];
  readonly subject: string | null;
  readonly headers: readonly (readonly [name: string, value: string | null])[];
  readonly startId: string | null;
  readonly parts: readonly PartData[];
  readonly sentAt: number;
}
