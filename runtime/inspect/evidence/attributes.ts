// What a suite's attributes say of its screen, its maker and its age.
import type { Profile, Size } from '#kernel';
import type { Suite } from '#suite/suite';
import { MAKERS } from '../makers';
import type { Needs } from '../needs';
import { formatSize, sizeIn } from '../sizes';
import { type Clue, makerClue } from './clue';
import type { Screens } from './screens';

/** LG's pair and the makers' other attributes are often copied into builds for any handset. */
const WEIGHTS = { size: 17, lgSize: 4.5, maker: 1.2, touch: 1.2, midp1: 1.8, fullCanvas: 1.8, midp2: -0.8 };

/** The attributes in which a suite says for what screen it was made. */
const SIZE_ATTRIBUTES = [
  'Nokia-MIDlet-Original-Display-Size',
  'MIDlet-ScreenSize',
  'MIDlet-Screen-Size',
  'MIDxlet-ScreenSize',
  'MIDxlet-Application-Resolution',
  'LGE-MIDlet-TargetLCD-Size',
  'LGE-MIDlet-Display-Size',
];

/** The attributes that take away the keypad which a touch phone would draw. */
const TOUCH_ATTRIBUTES = [
  ['MIDlet-Touch-Support', 'true'],
  ['Nokia-MIDlet-On-Screen-Keypad', 'no'],
  ['LGE-MIDlet-Display-Nav-Keypad', 'no'],
];

function screenIn(text = ''): Size | undefined {
  const size = sizeIn(text);
  return size && size.width >= 96 && size.height >= 64 && Math.max(size.width, size.height) < 1000
    ? size
    : undefined;
}

export function declaredScreen({ attributes }: Suite): Size | undefined {
  return SIZE_ATTRIBUTES.map((name) => screenIn(attributes.get(name))).find(Boolean);
}

/** Softkey's own builds state the oldest platform whatever they need, so only a JAR's word counts. */
export function declaresMidp1({ attributes, jarSize }: Suite): boolean {
  return jarSize !== undefined && attributes.get('MicroEdition-Profile')?.includes('1.0') === true;
}

export function attributeClues({ suite, code, text, isScript }: Needs, screens: Screens): Clue[] {
  const { attributes } = suite;
  const clues: Clue[] = [];
  const declare = (size: Size | undefined, weight: number): void => {
    if (size === undefined) return;
    const why = `it declares a screen of ${formatSize(size)}`;
    clues.push({ ...screens.clue('declared size', size, weight, why), isScreen: true, isStated: true });
  };
  declare(declaredScreen(suite), WEIGHTS.size);
  const lg = (side: string): string | undefined => attributes.get(`LGE-MIDlet-TargetLCD-${side}`);
  declare(screenIn(`${lg('Width')}x${lg('Height')}`), WEIGHTS.lgSize);

  const names = [...attributes.keys()];
  for (const { name, attributes: pattern, word } of MAKERS) {
    if (names.some((each) => pattern?.test(each))) clues.push(makerClue('attribute', name, WEIGHTS.maker));
    if (word.test(suite.vendor)) clues.push(makerClue('vendor', name, WEIGHTS.maker));
  }
  if (
    TOUCH_ATTRIBUTES.some(([name, value]) => attributes.get(name)?.toLowerCase() === value) &&
    code.takesPointer()
  ) {
    const points = ({ pointer }: Profile): number => (pointer ? WEIGHTS.touch : 0);
    clues.push({ source: 'touch', why: 'it asks for a touch screen', points });
  }
  if (!isScript) {
    // Hobby builds declare MIDP 1.0 by oversight, but they seldom use FullCanvas, which MIDP 2.0 replaced.
    const isOld = declaresMidp1(suite);
    const weight = isOld
      ? WEIGHTS.midp1 + (text.mentions(/FullCanvas/) ? WEIGHTS.fullCanvas : 0)
      : WEIGHTS.midp2;
    const points = ({ midp, limits: { jar = Infinity } }: Profile): number =>
      midp === '1.0' ? ((suite.jarSize ?? 0) > jar ? Math.min(weight, weight / 3) : weight) : 0;
    clues.push({ source: 'version', why: isOld ? 'it was built for MIDP 1.0' : undefined, points });
  }
  return clues;
}
