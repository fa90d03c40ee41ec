export { Sound } from './Sound';
export type { SoundListener } from './SoundListener';
