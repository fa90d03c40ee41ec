import type { Blocking } from '#kernel';
import type { Player } from './Player';

export interface PlayerListener {
  /** `eventData` is a `Long` with the media time for a start, a stop or an end. */
  playerUpdate(player: Player, event: string, eventData: unknown): Blocking<void>;
}

export const PlayerListener = Object.freeze({
  BUFFERING_STARTED: 'bufferingStarted',
  BUFFERING_STOPPED: 'bufferingStopped',
  CLOSED: 'closed',
  DEVICE_AVAILABLE: 'deviceAvailable',
  DEVICE_UNAVAILABLE: 'deviceUnavailable',
  DURATION_UPDATED: 'durationUpdated',
  END_OF_MEDIA: 'endOfMedia',
  ERROR: 'error',
  RECORD_ERROR: 'recordError',
  RECORD_STARTED: 'recordStarted',
  RECORD_STOPPED: 'recordStopped',
  SIZE_CHANGED: 'sizeChanged',
  STARTED: 'started',
  STOPPED: 'stopped',
  STOPPED_AT_TIME: 'stoppedAtTime',
  VOLUME_CHANGED: 'volumeChanged',
});
