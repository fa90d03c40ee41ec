import { Picture } from '../kit/index';

const GLYPHS: Record<string, string> = {
  A: '.###. ##.## ##.## ##### ##.## ##.## ##.##',
  B: '####. ##.## ##.## ####. ##.## ##.## ####.',
  E: '#### ##.. ##.. ###. ##.. ##.. ####',
  K: '##.## ##.## ####. ###.. ####. ##.## ##.##',
  L: '##.. ##.. ##.. ##.. ##.. ##.. ####',
  S: '.#### ##... ##... .###. ...## ...## ####.',
  T: '###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..',
  '+': '..... ..#.. ..#.. ##### ..#.. ..#.. .....',
  '2': '####. ...## ...## .###. ##... ##... #####',
  c: '### #.. #.. #.. ###',
  e: '### #.. ##. #.. ###',
  f: '### #.. ##. #.. #..',
  k: '#.# #.# ##. #.# #.#',
  n: '#..# ##.# #.## #..# #..#',
  o: '### #.# #.# #.# ###',
  p: '### #.# ### #.. #..',
  s: '### #.. ### ..# ###',
  t: '### .#. .#. .#. .#.',
  u: '#.# #.# #.# #.# ###',
  y: '#.# #.# ### .#. .#.',
  ' ': '. . . . .',
};

/** A word in the few letters that the pictures need. Lower case gives small capitals. */
export function lettering(text: string, colour: number): Picture {
  return Array.from(text, (letter) => Picture.fromRows(GLYPHS[letter], { '#': colour })).reduce(
    (word, glyph) =>
      new Picture(word.width + 1 + glyph.width, word.height).with(word).with(glyph, word.width + 1),
  );
}
