export { DeviceControl } from './device/DeviceControl';
export * from './device/listeners';
export { Sound } from './sound/Sound';
export { SoundPlayer } from './sound/SoundPlayer';
export { SoundEventType, SoundTrack, type SoundTrackListener } from './sound/SoundTrack';
