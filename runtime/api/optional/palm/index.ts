export { Bitmap } from './Bitmap';
export { Graphics } from './Graphics';
export { Spotlet } from './Spotlet';
