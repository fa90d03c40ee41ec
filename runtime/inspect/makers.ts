/** The marks that each maker's tools and handsets left on the midlets that were built for them. */
export interface Maker {
  /** As a profile's `maker` has it. */
  readonly name: string;
  /** How the names of its classes start. */
  readonly prefix: string;
  /** Its name, as it may stand anywhere in a file's name. */
  readonly word: RegExp;
  /** The letters that stand for it before a model, in lower case. */
  readonly abbreviations: readonly string[];
  /** The attributes that only its handsets read. */
  readonly attributes?: RegExp;
  /** How the sound files start that its handsets played and most others did not, as Latin-1 text. */
  readonly sounds?: RegExp;
}

const SMAF = /^MMMD/;

export const MAKERS: readonly Maker[] = [
  {
    name: 'Nokia',
    prefix: 'com/nokia/',
    word: /nokia|(?<![a-z\d])(s|series.?)[46]0(?!\d)/i,
    abbreviations: ['n', 'nk', 'nok'],
    attributes: /^Nokia-/i,
    // A ringing tone of Smart Messaging.
    sounds: /^\cBJ:/,
  },
  {
    name: 'Sony Ericsson',
    prefix: 'com/sonyericsson/',
    word: /sony|erics+on/i,
    abbreviations: ['se', 'semc'],
    attributes: /^SEMC-/i,
    sounds: /^BEGIN:IMEL/,
  },
  {
    name: 'Siemens',
    prefix: 'com/siemens/',
    word: /siemens|benq/i,
    abbreviations: ['si', 'sie'],
    attributes: /^Siemens-/i,
  },
  {
    name: 'Samsung',
    prefix: 'com/samsung/',
    word: /samsung|(?<![a-z])sgh/i,
    abbreviations: ['sam', 'sams', 'gt', 'sgh'],
    attributes: /^(Samsung-|MIDlet-Scaleup-Support$)/i,
    sounds: SMAF,
  },
  {
    name: 'Motorola',
    prefix: 'com/motorola/',
    word: /motorola|(?<![a-z])(razr|slvr|krzr|rokr)/i,
    abbreviations: ['mot', 'moto'],
    attributes: /^(Mot-|Motorola-|iDEN-|FlipInsensitive$)/i,
  },
  {
    name: 'LG',
    prefix: 'mmpp/',
    word: /(?<![a-z])lge?(?![a-z])/i,
    abbreviations: ['lg'],
    attributes: /^(LGE-|MIDletX-)/,
    sounds: SMAF,
  },
];
