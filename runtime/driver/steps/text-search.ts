import type { ScreenText } from '../session/report';

/** Scripts that put no spaces between words, so that a line may end anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const MAX_WRAPPED_LENGTH = 2000;

/** Texts that look the same match: any space or line end is a space, and accents are composed. */
export function plain(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize().replace(/\s/g, ' ') : text;
}

/**
 * Finds a text in lines that are joined by line ends. A line may end at a space, and in a sentence also inside
 * a word, with or without a hyphen. It may not end inside a number, or "Score 1" above "0" would be "Score 10".
 */
function wrappedPattern(sought: string): RegExp {
  const letters = Array.from(sought);
  const isSentence = sought.trim().includes(' ') || UNSPACED.test(sought);
  const parts = letters.map((letter, at) => {
    if (letter === ' ') return '[ \\n]';
    const next = letters[at + 1] ?? ' ';
    const mayBreak = next !== ' ' && !/\d\d/.test(letter + next);
    const lineEnd = isSentence || letter === '-' ? '(?:-?\\n)?' : '(?:-\\n)?';
    return letter.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&') + (mayBreak ? lineEnd : '');
  });
  return new RegExp(parts.join(''));
}

function linesOf({ text }: ScreenText): string[] {
  return text.map((line) => plain(line).trim()).filter((line) => line !== '');
}

/** Gives a test for whether a screen's title, its text or a command holds a text. */
export function textSearch(written: string): (screen: ScreenText) => boolean {
  // A block in YAML ends with a line end, which its author does not mean.
  const sought = plain(written.replace(/(?<=.)\n$/, ''));
  const wrapped = sought.length <= MAX_WRAPPED_LENGTH ? wrappedPattern(sought) : null;
  return (screen) => {
    const { kind, title, text, commands } = screen;
    // Joined, because a game may draw a line word by word.
    if ([title ?? '', text.join(' '), ...commands].some((each) => plain(each).includes(sought))) return true;
    return kind === 'canvas' && wrapped?.test(linesOf(screen).join('\n')) === true;
  };
}

/** The same for a regular expression, which is tried on each string alone and on all the text as one line. */
export function patternSearch(pattern: RegExp): (screen: ScreenText) => boolean {
  return (screen) => {
    const lines = linesOf(screen);
    const others = [...(screen.title === null ? [] : [screen.title]), ...screen.commands].map(plain);
    return [...others, ...lines, lines.join(' ')].some((each) => pattern.test(each));
  };
}
