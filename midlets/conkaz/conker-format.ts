import type { DataInput, DataOutput } from 'softkey/midp';
import type { Conker } from './rules/conker';

/** The same bytes go into the record store and over the air. */
export function writeConker(out: DataOutput, conker: Conker): void {
  out.writeInt(conker.id);
  out.writeUTF(conker.name);
  out.writeInt(conker.gamesPlayed);
  out.writeInt(conker.score);
  out.writeBoolean(conker.activated);
  out.writeShort(conker.health);
  out.writeShort(conker.diameter);
  out.writeShort(conker.weight);
  out.writeShort(conker.stringLength);
}

export function readConker(input: DataInput): Conker {
  return {
    id: input.readInt(),
    name: input.readUTF(),
    gamesPlayed: input.readInt(),
    score: input.readInt(),
    activated: input.readBoolean(),
    health: input.readShort(),
    diameter: input.readShort(),
    weight: input.readShort(),
    stringLength: input.readShort(),
  };
}
