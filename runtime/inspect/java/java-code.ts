import { readCode } from '#jvm/classfile/class-file';
import type { Suite } from '#suite/suite';
import type { Code } from '../code';
import type { CodeText } from '../code-text';
import { constantsOf } from './constants';
import { parsed, unlessBroken } from './own-classes';
import { usageOf } from './usage';

const FONT = 'javax/microedition/lcdui/Font';
const POINTER_HANDLER = /pointer(Pressed|Released|Dragged)/;
const KEY_HANDLER = /key(Pressed|Released)/;

/** Whether a class has such a method that does more than return. */
function handles(bytes: Uint8Array, handler: RegExp): boolean {
  const file = parsed(bytes);
  return !!file?.methods.some(
    ({ name, body }) => handler.test(name) && body && readCode(body, file.pool).bytes.length > 1,
  );
}

function asksLineHeight(bytes: Uint8Array): boolean {
  return !!parsed(bytes)
    ?.pool.references()
    .members.some(({ owner, name }) => owner === FONT && name === 'getHeight');
}

export function javaCode(suite: Suite, code: CodeText): Code {
  const has = (handler: RegExp): boolean =>
    code.files.some(({ bytes, text }) => handler.test(text) && unlessBroken(() => handles(bytes, handler)));
  return {
    placesTextBlindly: () =>
      code.mentions(/draw(String|Substring|Char)/) &&
      !code.mentions(/(string|chars?)Width/) &&
      !code.files.some(({ bytes, text }) => text.includes(FONT) && unlessBroken(() => asksLineHeight(bytes))),
    takesPointer: () => has(POINTER_HANDLER),
    takesKeys: () => code.mentions(/getKeyStates/) || has(KEY_HANDLER),
    constants: () => constantsOf(suite, code),
    usage: (isExact) => usageOf(suite, code, isExact),
  };
}
