import { effect, signal } from '@preact/signals';
import type { Stereo } from '#audio/types';
import { settings } from './settings';

/** How far ahead of the speaker a piece of sound is queued, to ride out the jitter of timers. */
const LEAD_SECONDS = 0.04;
/** Sound that would trail the picture by more than this is dropped. */
const MAX_LAG_SECONDS = 0.12;
/** How much of a piece is played when the speaker has run dry. */
const RESTART_SECONDS = 0.016;

/** Null until the browser lets the page make sound, which takes a click or a key. */
export const sampleRate = signal<number | null>(null);

let output: GainNode | null = null;
let queuedUntil = 0;

/** Opening the speaker can take a tenth of a second, so it is done ahead, and a first key only starts it. */
export function openSpeaker(): void {
  const context = new AudioContext({ latencyHint: 'interactive' });
  const gain = (output = new GainNode(context));
  gain.connect(context.destination);
  effect(() => void (gain.gain.value = settings.value.volume ** 2));
  context.onstatechange = () => (sampleRate.value = context.state === 'running' ? context.sampleRate : null);
  const wake = (): void => void (context.state !== 'running' && context.resume());
  for (const type of ['keydown', 'pointerup', 'gamepadconnected']) addEventListener(type, wake);
}

/** Plays the sound of the phone time that has just passed, straight after the piece before it. */
export function play(piece: Stereo): void {
  if (output?.context.state !== 'running') return;
  const { context } = output;
  const now = context.currentTime;
  if (queuedUntil > now + MAX_LAG_SECONDS) return;
  // After a stall the picture jumps to the present, and so must the sound.
  const start = queuedUntil < now ? -Math.round(RESTART_SECONDS * context.sampleRate) : 0;
  const sides = piece.map((side) => side.subarray(start));
  // A start that falls between two samples would be resampled, and click.
  if (queuedUntil < now)
    queuedUntil = Math.ceil((now + LEAD_SECONDS) * context.sampleRate) / context.sampleRate;
  const buffer = context.createBuffer(2, sides[0].length, context.sampleRate);
  sides.forEach((samples, side) => buffer.copyToChannel(samples, side));
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(output);
  source.start(queuedUntil);
  queuedUntil += buffer.duration;
}
