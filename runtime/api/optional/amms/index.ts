export * from './constants';
export type { ChorusControl, AudioVirtualizerControl, ReverbControl } from './effects';
export { EffectControl, EqualizerControl } from './effects';
export { GlobalManager, Spectator } from './GlobalManager';
export type { EffectModule, EffectModule as Module, SoundSource3D } from './modules';
export { type EffectOrderControl, ReverbSourceControl } from './bus';
export type { MIDIChannelControl, PanControl, PriorityControl } from './player-controls';
export type { CommitControl } from './routing';
export type {
  DirectivityControl,
  DistanceAttenuationControl,
  DopplerControl,
  LocationControl,
  MacroscopicControl,
  ObstructionControl,
  OrientationControl,
} from './space';
