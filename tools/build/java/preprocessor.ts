// The `//#ifdef` preprocessor of NetBeans, Eclipse MTJ and Antenna. Every line keeps its number.
import { InputError } from '#kernel/input-error';
import { type Symbols, holds } from './conditions';

/** An `//#ifdef` that names nothing is a comment. */
const DIRECTIVE = /^\s*\/\/#(?!ifn?def\s*$)([a-z]+)\b(.*)/;
/** How an IDE comments out the lines of the blocks that were inactive when the file was saved. */
const COMMENTED_OUT = /^(\s*)\/\/#(?: |(?=\s*$))/;
const DEBUG_LEVELS = ['debug', 'info', 'warn', 'error', 'fatal'];

interface Block {
  readonly line: number;
  isActive: boolean;
  /** Whether no later branch can be active. */
  isDecided: boolean;
}

/** `//#debug warn` is active when the symbol DebugLevel is `warn` or an earlier level. */
function isLogged(level: string, symbols: Symbols): boolean {
  const least = DEBUG_LEVELS.indexOf(symbols.get('DebugLevel') ?? 'off');
  return least >= 0 && least <= Math.max(0, DEBUG_LEVELS.indexOf(level));
}

/** The text with its inactive lines emptied. A file whose `//#condition` is false comes back empty. */
export function preprocess(text: string, given: Symbols, fileName: string): string {
  if (!text.includes('//#')) return text;
  const symbols = new Map(given);
  const blocks: Block[] = [];
  /** After `//#debug`, whether the next line is kept. */
  let keepsNext: boolean | undefined;
  let isExcluded = false;
  const isActive = (): boolean => blocks.at(-1)?.isActive ?? true;

  function test(kind: string, argument: string): boolean {
    if (kind === 'mdebug') return isLogged(argument, symbols);
    if (!kind.endsWith('def')) return holds(argument, symbols);
    return symbols.has(argument) !== kind.endsWith('ndef');
  }

  function obey(directive: string, argument: string, line: number): void {
    if (/^(if|ifn?def|mdebug)$/.test(directive)) {
      const isChosen = isActive() && test(directive, argument);
      blocks.push({ line, isActive: isChosen, isDecided: isChosen || !isActive() });
    } else if (/^(elif|elifn?def|else|endif|enddebug)$/.test(directive)) {
      const block = blocks.at(-1);
      if (block === undefined) throw new SyntaxError(`//#${directive} has no //#if before it`);
      if (directive.startsWith('end')) return void blocks.pop();
      block.isActive = !block.isDecided && (directive === 'else' || test(directive, argument));
      block.isDecided ||= block.isActive;
    } else if (isActive()) {
      const [, name = '', value = ''] = /^([^\s=]+)\s*=?\s*"?(.*?)"?$/.exec(argument) ?? [];
      if (directive === 'define') symbols.set(name, value);
      else if (directive === 'undefine' || directive === 'undef') symbols.delete(name);
      else if (directive === 'debug') keepsNext = isLogged(argument, symbols);
      else if (directive === 'condition') isExcluded ||= !holds(argument, symbols);
    }
  }

  const lines = text.split(/\r\n?|\n/).map((line, index) => {
    const [, directive, rest] = DIRECTIVE.exec(line) ?? [];
    if (directive !== undefined) {
      try {
        obey(directive, rest.replace(/\s\/\/.*/, '').trim(), index + 1);
      } catch (error) {
        throw error instanceof SyntaxError
          ? new InputError(`${fileName}:${index + 1}: ${error.message}`)
          : error;
      }
      return '';
    }
    const [isKept, isConditional] = [isActive() && keepsNext !== false, blocks.length > 0 || keepsNext];
    keepsNext = undefined;
    return !isKept ? '' : isConditional ? line.replace(COMMENTED_OUT, '$1') : line;
  });
  if (blocks.length > 0)
    throw new InputError(`${fileName}:${blocks.at(-1)!.line}: this block has no //#endif`);
  return isExcluded ? '' : lines.join('\n');
}
