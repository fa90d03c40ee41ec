import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  IOException,
} from 'softkey/midp';
import { readConker, writeConker } from '../conker-format';
import type { Conker } from '../rules/conker';
import { OUTCOMES, type Strike } from '../rules/strike';

/** Names the service and this protocol. A version that cannot play with this one must take another. */
export const SERVICE_UUID = 'C0A4A2000B1E4E5D9A7F3C6218D05E41';

const REFUSALS = ['declined', 'busy', 'unready'] as const;
export type Refusal = (typeof REFUSALS)[number];

/** In the order of a game. The challenger sends `challenge`, `start` and `strike`; the opponent sends the rest. */
export type Message =
  | { type: 'challenge'; conker: Conker }
  | { type: 'refuse'; reason: Refusal }
  | { type: 'accept' }
  | { type: 'conker'; conker: Conker }
  | { type: 'start'; challengerStarts: boolean }
  | { type: 'power'; power: number }
  | { type: 'strike'; strike: Strike };

const TYPES: Message['type'][] = ['challenge', 'refuse', 'accept', 'conker', 'start', 'power', 'strike'];

export function encode(message: Message): Int8Array {
  const bytes = new ByteArrayOutputStream();
  const out = new DataOutputStream(bytes);
  out.writeByte(TYPES.indexOf(message.type));
  switch (message.type) {
    case 'challenge':
    case 'conker':
      writeConker(out, message.conker);
      break;
    case 'refuse':
      out.writeByte(REFUSALS.indexOf(message.reason));
      break;
    case 'start':
      out.writeBoolean(message.challengerStarts);
      break;
    case 'power':
      out.writeByte(message.power);
      break;
    case 'strike':
      out.writeByte(message.strike.power);
      out.writeByte(OUTCOMES.indexOf(message.strike.outcome));
      out.writeShort(message.strike.damage);
      out.writeShort(message.strike.recoil);
  }
  return bytes.toByteArray();
}

export function decode(bytes: Int8Array): Message {
  const input = new DataInputStream(new ByteArrayInputStream(bytes));
  const oneOf = <T>(choices: readonly T[]): T => {
    const choice = choices[input.readByte()];
    if (choice === undefined) throw new IOException('The other phone does not speak Conkaz');
    return choice;
  };
  const type = oneOf(TYPES);
  switch (type) {
    case 'challenge':
    case 'conker':
      return { type, conker: readConker(input) };
    case 'refuse':
      return { type, reason: oneOf(REFUSALS) };
    case 'accept':
      return { type };
    case 'start':
      return { type, challengerStarts: input.readBoolean() };
    case 'power':
      return { type, power: input.readByte() };
    case 'strike':
      return {
        type,
        strike: {
          power: input.readByte(),
          outcome: oneOf(OUTCOMES),
          damage: input.readShort(),
          recoil: input.readShort(),
        },
      };
  }
}
