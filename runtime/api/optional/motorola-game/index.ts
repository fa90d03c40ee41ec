export { GameScreen } from './GameScreen';
export { ImageUtil } from './ImageUtil';
export { MidiPlayer } from './MidiPlayer';
export { PaletteImage } from './PaletteImage';
export { PlayField } from './PlayField';
export { BackgroundMusic, FileFormatNotSupportedException, SoundEffect } from './sounds';
export { Sprite } from './Sprite';
