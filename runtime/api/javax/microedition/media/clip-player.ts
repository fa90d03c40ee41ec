import { handedOut } from '#api/handed-out';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { Long } from '#api/java/lang/index';
import { currentPhone, traceWith } from '#kernel';
import { findControl } from './control/find-control';
import type { ControlType, ControlledPlayer } from './control/player-controls';
import type { Control } from './Controllable';
import { MediaException } from './exceptions';
import { type Milestone, NO_SOUND, type Playback } from './playback';
import { Player } from './Player';
import { PlayerListener } from './PlayerListener';
import { SystemTimeBase } from './system-time-base';
import type { TimeBase } from './TimeBase';

const { CLOSED, UNREALIZED, REALIZED, PREFETCHED, STARTED } = Player;
const STATE_NAMES = ['closed', 'unrealized', 'realized', 'prefetched', 'started'];

const microseconds = (milliseconds: number): number => Math.round(milliseconds * 1000);

export let partsOf: (player: ClipPlayer) => { playback: Playback; controls: readonly Control[] };

/** JSR 135's state machine over a playback. The data is already in memory, so no step takes time. */
export class ClipPlayer implements Player {
  static readonly interfaces = ['javax/microedition/media/Player'];

  readonly #playback: Playback;
  readonly #contentType: string;
  readonly #controls: Control[] = [];
  readonly #listeners = new Set<PlayerListener>();
  #state: number = UNREALIZED;

  static {
    partsOf = (player) => ({ playback: player.#playback, controls: player.#controls });
    traceWith(ClipPlayer, (player, visit) => (player.#listeners.forEach(visit), 0));
  }

  constructor(playback: Playback, contentType: string, controls: readonly ControlType[]) {
    this.#playback = playback;
    this.#contentType = contentType;
    playback.onMilestone = (milestone) => this.#reach(milestone);
    const player: ControlledPlayer = {
      playback,
      controls: this.#controls,
      state: () => this.#state,
      post: (event, data) => this.#post(event, data),
    };
    for (const Type of controls) this.#controls.push(new Type(player));
  }

  realize(): void {
    this.#advanceTo(REALIZED);
  }

  prefetch(): void {
    this.#advanceTo(PREFETCHED);
  }

  start(): void {
    if (this.#state === STARTED) return;
    this.#advanceTo(STARTED);
    this.#playback.start();
    this.#postTime(PlayerListener.STARTED);
  }

  stop(): void {
    this.#refuse(CLOSED);
    if (this.#state !== STARTED) return;
    this.#playback.stop();
    this.#state = PREFETCHED;
    this.#postTime(PlayerListener.STOPPED);
  }

  deallocate(): void {
    this.stop();
    if (this.#state !== PREFETCHED) return;
    this.#playback.silence();
    this.#state = REALIZED;
  }

  close(): void {
    if (this.#state === CLOSED) return;
    this.#playback.silence();
    this.#playback.load(NO_SOUND);
    this.#state = CLOSED;
    this.#post(PlayerListener.CLOSED, null);
  }

  getState(): number {
    return this.#state;
  }

  getContentType(): string {
    this.#refuse(CLOSED, UNREALIZED);
    return this.#contentType;
  }

  getDuration(): number {
    this.#refuse(CLOSED);
    return microseconds(this.#playback.duration);
  }

  getMediaTime(): number {
    this.#refuse(CLOSED);
    return microseconds(this.#playback.position);
  }

  setMediaTime(now: number): number {
    this.#refuse(CLOSED, UNREALIZED);
    this.#playback.seek((Number(now) || 0) / 1000);
    return this.getMediaTime();
  }

  setLoopCount(count: number): void {
    this.#refuse(CLOSED, STARTED);
    const loops = count | 0;
    if (loops === 0 || loops < -1) throw new IllegalArgumentException(`A loop count of ${loops}`);
    this.#playback.setLoops(loops === -1 ? Infinity : loops);
  }

  getTimeBase(): TimeBase {
    this.#refuse(CLOSED, UNREALIZED);
    return currentPhone().service(SystemTimeBase);
  }

  setTimeBase(master: TimeBase | null): void {
    this.#refuse(CLOSED, UNREALIZED, STARTED);
    if (master && master !== this.getTimeBase())
      throw new MediaException('Only the system time base is supported');
  }

  addPlayerListener(playerListener: PlayerListener | null): void {
    this.#refuse(CLOSED);
    if (playerListener) this.#listeners.add(playerListener);
  }

  removePlayerListener(playerListener: PlayerListener | null): void {
    this.#refuse(CLOSED);
    if (playerListener) this.#listeners.delete(playerListener);
  }

  getControl<Kind extends Control | null>(controlType: string): Kind {
    this.#refuse(CLOSED, UNREALIZED);
    return findControl(this.#controls, controlType);
  }

  getControls(): Control[] {
    this.#refuse(CLOSED, UNREALIZED);
    return [...this.#controls];
  }

  #refuse(...states: number[]): void {
    if (states.includes(this.#state))
      throw new IllegalStateException(`The player is ${STATE_NAMES[this.#state / 100]}`);
  }

  #advanceTo(state: number): void {
    this.#refuse(CLOSED);
    if (this.#state < state) this.#state = state;
  }

  #reach(milestone: Milestone): void {
    if (milestone !== 'looped') this.#state = PREFETCHED;
    if (milestone === 'stopTime') this.#postTime(PlayerListener.STOPPED_AT_TIME);
    else this.#postTime(PlayerListener.END_OF_MEDIA, this.#playback.duration);
    if (milestone === 'looped') this.#postTime(PlayerListener.STARTED, 0);
  }

  #postTime(event: string, time = this.#playback.position): void {
    if (this.#listeners.size > 0) this.#post(event, new Long(BigInt(microseconds(time))));
  }

  #post(event: string, data: unknown): void {
    for (const listener of this.#listeners)
      this.#playback.speaker.notify(() => listener.playerUpdate(this, event, data));
  }
}

handedOut(ClipPlayer);
