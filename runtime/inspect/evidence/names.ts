// What the names of a suite and of its files say: a size, a maker or a model.
import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import { MAKERS } from '../makers';
import { formatSize, isSameSize } from '../sizes';
import { type Clue, makerClue } from './clue';
import type { Screens } from './screens';

const WEIGHTS = { size: 12, width: 4, touch: 3, maker: 5, model: 4, screenOfModel: 4.5 };
/** The share of those weights that an attribute's text gets, since it is less often about the handset. */
const IN_ATTRIBUTE = 0.7;
/** The share of a model's weights that a family of models gets, since its members had several screens. */
const OF_FAMILY = 0.65;
const FAMILY = /^(s[46]0(v\d)?|asha|razr)$/;
const MOST_ATTRIBUTES = 12;
const LONGEST_NAME = 200;

/** Collectors also write the Cyrillic letter that looks like an x. */
const SIZE = /(?<!\d)(\d{2,3})(?: ?[xх×*] ?|[_-]|(?<=\d{3}))(\d{2,3})(?!\d)/gi;
/** Letters, digits and perhaps more letters: `K750i`, `Nokia6230`, `X3-02`, or a platform such as `s40v3`. */
const MODEL = /([a-z]*)(\d{1,4})(v\d|-0\d|[a-z]{1,2}(?![a-z]))?(?!\d)|n-?gage|asha|razr/gi;
/** Names that as often stand for a version, a year or a sequel. They count only beside the maker's name. */
const EVERYDAY = /^([a-z]\d[a-z]*|[a-z]?\d{1,2}|v\d+|\d000|[12]\d00|20\d\d|\d{3})$/;
const SHORT_BUT_PLAIN = /^([cemns]\d\d|v3[a-z]+)$/;

/** The name of a file or a URL, without its folder and its ending. */
function stemOf(path: string): string {
  const file = /^https?:/i.test(path) ? path.replace(/[?#].*/, '') : path;
  return file
    .replace(/^.*[/\\]/s, '')
    .replace(/\.\w{2,4}$/, '')
    .replaceAll('%20', ' ');
}

interface Reading {
  readonly model: string;
  /** The letters that stand before it, in lower case. */
  readonly before: string;
  /** Whether it is a word of its own, or begins at a capital, as in `RallyK750`. */
  readonly isWord: boolean;
}

/** The ways to read a match of `MODEL`, most specific first. */
function readings([word, letters = '', digits, ending = '']: RegExpExecArray): Reading[] {
  if (digits === undefined) return [{ model: word.toLowerCase().replace('-', ''), before: '', isWord: true }];
  const starts = [4, 3, 2, 1, 0].map((length) => letters.length - length).filter((start) => start >= 0);
  return starts.flatMap((start) =>
    [ending, ''].map((end) => ({
      model: (letters.slice(start) + digits + end).toLowerCase(),
      before: letters
        .slice(0, start)
        .replace(/^.*[a-z](?=[A-Z])/, '')
        .toLowerCase(),
      isWord: start === 0 || /[a-z][A-Z]/.test(letters.slice(start - 1, start + 1)),
    })),
  );
}

/** What a name that stands for the handset `named` says for another. */
function pointsFor(named: Profile, other: Profile, exactness: number): number {
  const likeness =
    (other === named ? WEIGHTS.model : 0) +
    (isSameSize(other.screen, named.screen) ? WEIGHTS.screenOfModel : 0);
  return (other.maker === named.maker ? WEIGHTS.maker : 0) + exactness * likeness;
}

class NameReader {
  readonly clues: Clue[] = [];
  readonly #models: Map<Profile, string>;

  constructor(
    devices: readonly Profile[],
    private readonly screens: Screens,
  ) {
    this.#models = new Map(devices.map((device) => [device, ` ${device.models?.toLowerCase()} `]));
  }

  /** `where` begins the explanation, and `isFile` says that the text is a file's name. */
  read(text: string, where: string, isFile: boolean): void {
    const share = isFile ? 1 : IN_ATTRIBUTE;
    const rest = this.#readSizes(text.slice(0, LONGEST_NAME).replace(/qvga/i, ' 240x320 '), where, isFile);
    const makers = MAKERS.filter(({ word }) => word.test(rest)).map(({ name }) => name);
    for (const maker of makers) {
      this.clues.push(makerClue('name', maker, share * WEIGHTS.maker, `${where} names ${maker}`));
    }
    if (isFile && /(?<![a-z])touch/i.test(rest)) {
      const points = ({ pointer }: Profile): number => (pointer ? WEIGHTS.touch : 0);
      this.clues.push({ source: 'touch', why: `${where} says touch`, points });
    }
    // Parts of one name are joined, and version numbers are dropped.
    const words = rest
      .replace(/(?<![a-z])(se|asha|gt|sgh|moto?|nokia)[ _-](?=[a-z]{0,2}\d)/gi, '$1')
      .replace(/(?<![a-z])(s[46]0)[ _-]?v?(\d)(?!\d)/gi, '$1v$2')
      .replace(/(?<![a-z\d])v?\d{1,2}(\.\d+)+/gi, ' ')
      .replace(/(?<=\d{4}i?)[ _-]?(?=classic|slide|supernova|fold)(\w)[a-z]+/gi, '$1');
    for (const word of words.matchAll(MODEL)) this.#readModel(word, makers, where, isFile);
  }

  /** Gives the text without its sizes. */
  #readSizes(text: string, where: string, isFile: boolean): string {
    const weight = WEIGHTS.size * (isFile ? 1 : IN_ATTRIBUTE);
    let rest = text;
    // Each place is tried, because in `Game_12_240_320` the first pair is not the size.
    for (const { index } of text.matchAll(/(?<!\d)\d/g)) {
      const [written, ...sides] = new RegExp(`^${SIZE.source}`, 'i').exec(text.slice(index)) ?? [];
      if (written === undefined) continue;
      const area = { width: Number(sides[0]), height: Number(sides[1]) };
      const clue = this.screens.clue('named size', area, weight, `${where} says ${formatSize(area)}`);
      const isSpeltOut = /x/i.test(written);
      // A size that no screen has is what the midlet expects to be left for its Canvas.
      const isCanvas = !isFile && !this.screens.has(area) && /^[1-3]\d\dx[1-4]\d\d$/i.test(written);
      if (isCanvas) {
        const points = ({ canvas }: Profile): number => (isSameSize(canvas, area) ? weight : 0);
        this.clues.push({ ...clue, isCanvas, isScreen: true, points });
      } else if (this.screens.has(area) || (isSpeltOut && this.screens.fits(area)))
        this.clues.push({ ...clue, isScreen: true, isStated: true });
      else if (!isSpeltOut) continue;
      rest = rest.replace(written, ' ');
    }
    const width = Number(/[ _(-](128|176|208|240|352)(?![\da-z])/i.exec(rest)?.[1]);
    if (isFile && width > 0) {
      const points = ({ screen }: Profile): number => (screen.width === width ? WEIGHTS.width : 0);
      this.clues.push({ source: 'named size', why: `${where} says ${width}`, points });
    }
    return rest;
  }

  #readModel(word: RegExpExecArray, named: string[], where: string, isFile: boolean): void {
    for (const { model, before, isWord } of readings(word)) {
      const abbreviated = MAKERS.filter(
        ({ abbreviations, word }) => abbreviations.includes(before) || word.test(before),
      );
      const makers = [...named, ...abbreviated.map(({ name }) => name)];
      // Digits may follow any word, as in `Snake3310`. Letters must begin one.
      if (!isWord && abbreviated.length === 0 && !/^\d{4}/.test(model)) continue;
      const isPlain =
        (isFile || /^[a-z]/.test(model)) && (!EVERYDAY.test(model) || SHORT_BUT_PLAIN.test(model));
      // After a maker's letters, as in `SE610`, the model's own letter may be left out.
      const pattern = abbreviated.length > 0 && /^\d{3}$/.test(model) ? new RegExp(` [a-z]*${model} `) : null;
      const handsets = [...this.#models]
        .filter(([, models]) => pattern?.test(models) ?? models.includes(` ${model} `))
        .map(([handset]) => handset)
        .filter(({ maker }) => (makers.length > 0 ? makers.includes(maker!) : isPlain));
      if (handsets.length === 0) continue;
      const share = isFile ? 1 : IN_ATTRIBUTE;
      const exactness = FAMILY.test(model) ? OF_FAMILY : 1;
      for (const handset of handsets) {
        const points = (other: Profile): number => share * pointsFor(handset, other, exactness);
        // Only the images and the code tell whether it expects the status bar that this handset keeps.
        const isDecisive =
          share * exactness === 1 && handsets.length === 1 && isSameSize(handset.screen, handset.fullScreen);
        const why = `${where} says ${word[0]}`;
        this.clues.push({ source: 'model', why, points, area: handset.screen, isOfMaker: true, isDecisive });
      }
      return;
    }
  }
}

/** The attributes in which builds say what they are for. */
const DESCRIBING = /^MIDlet-(Name|Description|1)$|device|handset|phone|model|platform|target|build/i;

export function nameClues(suite: Suite, devices: readonly Profile[], screens: Screens): Clue[] {
  const reader = new NameReader(devices, screens);
  const [file, jar] = [suite.fileName ?? '', suite.attributes.get('MIDlet-Jar-URL') ?? ''].map(stemOf);
  reader.read(file, 'its file name', true);
  if (jar !== file) reader.read(jar, "its JAR's name", true);
  const describing = [...suite.attributes].filter(
    ([name]) => DESCRIBING.test(name) && !/^(Nokia|LGE)-|-URL$/i.test(name),
  );
  for (const [name, value] of describing.slice(0, MOST_ATTRIBUTES)) {
    reader.read(name === 'MIDlet-1' ? value.split(',')[0] : value, `its ${name}`, false);
  }
  return reader.clues;
}
