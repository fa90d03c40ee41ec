export { Lighting } from './Lighting';
export { Vibrator } from './Vibrator';
