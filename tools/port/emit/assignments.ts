import { SYMBOLS } from '#jvm/classfile/opcodes';
import { Check } from '../analysis/checks';
import { ANY } from '../analysis/magnitudes';
import { type Expression, TIME, isConstant, isPure, isSame } from '../tree';
import { type Operation, type Use, mayOverflow } from './arithmetic';
import type { ExpressionWriter } from './expressions';
import { template, textOf } from './library-calls';
import { TYPED_ARRAYS } from './source-file';

export function isChecked(writer: ExpressionWriter, part: Expression): boolean {
  return (
    part.kind === 'element' && writer.needs(Check.INDEX, part) && !writer.file.analyses.safeElements.has(part)
  );
}

function placeOf(writer: ExpressionWriter, part: Expression): string {
  if (part.kind !== 'element') return writer.plain(part, 'exact');
  const [array, index] = [writer.array(part.operands[0]), writer.write(part.operands[1], 'I', 'index')];
  return `${array}[${isChecked(writer, part) && isPure(part.operands[0]) ? `${writer.file.midp('Java')}.index(${array}, ${index})` : index}]`;
}

export function postfix(writer: ExpressionWriter, target: Expression, step: number): string {
  const text = placeOf(writer, target);
  const [sign, opposite] = step > 0 ? ['+', '-'] : ['-', '+'];
  const wraps = target.type === 'I' && isPure(target) && writer.file.analyses.magnitudes.of(target) > ANY;
  return wraps ? `(((${text} = (${text} ${sign} 1) | 0) ${opposite} 1) | 0)` : `(${text}${sign}${sign})`;
}

/** With `isUsed`, its value is. */
export function assignment(
  writer: ExpressionWriter,
  { operands: [target, assigned] }: Expression,
  isUsed: boolean,
): string {
  const cuts = target.kind === 'element' && target.operands[0].type in TYPED_ARRAYS && !isUsed;
  // A typed array cuts what it is given to its own size.
  const isCut =
    cuts &&
    assigned.kind === 'operation' &&
    assigned.operator === { B: 'toByte', S: 'toShort', C: 'toChar' }[target.type];
  const value = isCut ? assigned.operands[0] : assigned;
  const use = cuts && /^[BSCIJ]$/.test(target.type) ? 'wrapped' : 'exact';
  // Java checks the index after it has evaluated the value, unless it reads the element first.
  const isReadFirst = value.kind === 'operation' && isPure(target) && isSame(target, value.operands[0]);
  if (isChecked(writer, target) && (!isPure(target.operands[0]) || !(isPure(value) || isReadFirst))) {
    return `${writer.file.midp('Java')}.put(${writer.array(target.operands[0])}, ${writer.write(target.operands[1], 'I')}, ${writer.write(value, target.type)})`;
  }
  // In `a[i] += 1` it is the reading that throws.
  const left = placeOf(
    writer,
    isReadFirst && isChecked(writer, value.operands[0]) ? value.operands[0] : target,
  );
  const [head, ...tail] = value.kind === 'concat' ? value.operands : [];
  if (tail.length > 0 && isPure(target) && isSame(target, head.operands[0]))
    return `(${left} += ${tail.length === 1 ? textOf(writer, tail[0].operands[0], tail[0].type, true) : template(writer, tail)})`;
  if (isReadFirst && value.operands.length === 2 && isCompound(writer, value, target, use)) {
    const step =
      value.type !== 'J' && /add|sub/.test(value.operator) && isConstant(value.operands[1], 1)
        ? SYMBOLS[value.operator].repeat(2)
        : undefined;
    return step
      ? isUsed
        ? `(${step}${left})`
        : left + step
      : `(${left} ${SYMBOLS[value.operator]}= ${writer.write(value.operands[1], value.type, use)})`;
  }
  const named =
    value.kind === 'constant' && /^[BSI]$/.test(target.type)
      ? writer.ownConstant(value.value, target)
      : undefined;
  return `(${left} = ${named ?? writer.write(value, target.type, use)})`;
}

function isCompound(writer: ExpressionWriter, value: Operation, target: Expression, use: Use): boolean {
  if (value.type === 'I')
    return (
      /^(and|or|xor|shl|shr)$/.test(value.operator) ||
      (value.operator === 'mul'
        ? !mayOverflow(writer, value)
        : /^(add|sub)$/.test(value.operator) && (use === 'wrapped' || !mayOverflow(writer, value)))
    );
  return (
    value.type === target.type &&
    (value.type === 'D'
      ? value.operator in SYMBOLS
      : value.type === TIME
        ? /^(add|sub)$/.test(value.operator)
        : value.type === 'J' && /^(and|or|xor)$/.test(value.operator))
  );
}
