import type { Range } from 'istanbul-lib-coverage';
import { type ScriptPlace, scriptPlace } from '#script/coverage';
import { meterScript } from '#script/meter';
import { Positions } from '#script/positions';
import { CoveredFiles, rangeOf } from './covered-file';
import type { CoveredSuite } from './recording';

/** Istanbul's names for the kinds of choice. */
const CHOICES: Readonly<Record<string, string>> = {
  IfStatement: 'if',
  ConditionalExpression: 'cond-expr',
  LogicalExpression: 'binary-expr',
  SwitchStatement: 'switch',
};

/** A script that was built from sources has their statements and branches, without its packages. A bundle has its functions. */
export function scriptCoverage(
  { name, files, sourcePaths }: CoveredSuite,
  scriptName: string,
  reached: ReadonlySet<string>,
): CoveredFiles {
  const script = new TextDecoder().decode(files.get(scriptName));
  const positions = new Positions(script, scriptName, files.get(`${scriptName}.map`));
  const covered = new CoveredFiles();
  const choices = new Map<NonNullable<ScriptPlace['choice']>, [Range, boolean][]>();
  const locate = ({
    start,
    end,
  }: {
    start: number;
    end: number;
  }): { source: string; range: Range } | null => {
    const [first, last] = [positions.origin(start), positions.origin(end - 1)];
    if (first === null || /(^|\/)node_modules\/|\.(json|txt)$/.test(first.source)) return null;
    const isOnOneLine =
      last?.source === first.source && last.line === first.line && last.column > first.column;
    return { source: first.source, range: rangeOf(first.line, first.column, isOnOneLine ? last : undefined) };
  };

  for (const [index, place] of meterScript(script, { covered: true }).places.entries()) {
    const found = locate(place);
    if (found === null) continue;
    const isReached = reached.has(scriptPlace(index));
    const title = place.name?.replace(/^_(?=[A-Z])/, '') || '(anonymous)';
    const path = sourcePaths?.get(found.source);
    if (path === undefined) {
      if (place.kind === 'function')
        covered.listingAt(name, found.source).list(`${title} at line ${found.range.start.line}`, isReached);
    } else if (place.choice !== undefined) {
      choices.set(place.choice, [...(choices.get(place.choice) ?? []), [found.range, isReached]]);
    } else if (place.kind === 'function') {
      covered.at(path).addFunction(title, found.range, isReached);
    } else {
      covered.at(path).addStatement(found.range, isReached);
    }
  }
  for (const [choice, branches] of choices) {
    const found = locate(choice);
    if (found === null) continue;
    // The report marks the side of an `if` that was not taken at the `if` itself.
    const marked = branches.map(
      ([range, isReached]) => [choice.type === 'IfStatement' ? found.range : range, isReached] as const,
    );
    covered.at(sourcePaths!.get(found.source)!).addChoice(CHOICES[choice.type], found.range, marked);
  }
  return covered;
}
