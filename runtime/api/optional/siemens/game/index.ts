export { Light } from './Light';
export { Melody } from './Melody';
export { MelodyComposer } from './MelodyComposer';
export { Sound } from './Sound';
export { Vibrator } from './Vibrator';
