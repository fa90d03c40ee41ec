import type { MidletError, MidletState } from '#kernel';
import type { RequestSummary } from './requests';

const { imul } = Math;

export interface ScreenText {
  readonly kind: 'canvas' | 'list' | 'form' | 'textbox' | 'alert' | 'none';
  readonly title: string | null;
  /** Every item of a high-level screen, scrolled into view or not, or the strings on a Canvas that still show. */
  readonly text: string[];
  readonly commands: string[];
}

export interface Screen extends ScreenText {
  /** Of the pixels. */
  readonly hash: string;
}

export interface Report {
  readonly device: string;
  /** Phone milliseconds since launch. */
  readonly time: number;
  /** Paints and flushes. */
  readonly frames: number;
  readonly state: MidletState;
  readonly screen: Screen;
  readonly errors: MidletError[];
  /** Every connection that the midlet tried, answered or not, but for those to files. */
  readonly requests: RequestSummary[];
}

/** A screen's worth of opaque ARGB pixels. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
}

/** Opaque ARGB pixels as the bytes that image libraries take. */
export function rgbaBytes(pixels: Int32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(pixels.length * 4));
  for (let at = 0; at < pixels.length; at++) view.setInt32(at * 4, (pixels[at] << 8) | 255);
  return new Uint8Array(view.buffer);
}

/** 64 bits in hex. Each round is one-to-one, so two pictures that differ in one pixel never agree. */
export function hashPixels(pixels: Int32Array): string {
  let low = 0x811c9dc5 | 0;
  let high = pixels.length;
  for (let at = 0; at < pixels.length; at++) {
    low = imul(low ^ pixels[at], 0x9e3779b1);
    low ^= low >>> 15;
    high = imul(high + pixels[at], 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** One line that says what a screen shows, for a failure message. */
export function summarise({ kind, title, text, commands }: ScreenText): string {
  if (kind === 'none') return 'nothing';
  const quoted = (texts: string[]): string =>
    texts
      .slice(0, 30)
      .map((each) => JSON.stringify(each.length > 120 ? `${each.slice(0, 120)}…` : each))
      .join(', ') + (texts.length > 30 ? ` and ${texts.length - 30} more` : '');
  return [
    `${kind === 'alert' ? 'an' : 'a'} ${kind}${title ? ` titled ${JSON.stringify(title)}` : ''}`,
    text.length > 0 ? `with ${quoted(text)}` : 'with no text',
    ...(commands.length > 0 ? [`and the commands ${quoted(commands)}`] : []),
  ].join(' ');
}
