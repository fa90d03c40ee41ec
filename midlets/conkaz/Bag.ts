import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  IOException,
  RecordStore,
} from 'softkey/midp';
import { readConker, writeConker } from './conker-format';
import { type Conker, newConkers, ranked } from './rules/conker';
import type { Dice } from './rules/dice';

const STORE_NAME = 'conkers';
const RECORD_ID = 1;
const FORMAT = 1;

/** The player's conkers. They are one record, so a write stores all of a change or none of it. */
export class Bag {
  private readonly store = RecordStore.openRecordStore(STORE_NAME, true);
  private contents: Conker[] = [];

  constructor(private readonly dice: Dice) {
    if (this.store.getNumRecords() === 0) this.refill();
    else this.load();
  }

  get conkers(): Conker[] {
    return ranked(this.contents);
  }

  refill(): void {
    this.contents = newConkers(this.dice);
    this.save();
  }

  /** Stores every conker as it now is. One that has been smashed leaves the bag. */
  save(): void {
    this.contents = this.contents.filter((conker) => !conker.activated || conker.health > 0);
    const bytes = new ByteArrayOutputStream();
    const out = new DataOutputStream(bytes);
    out.writeByte(FORMAT);
    out.writeByte(this.contents.length);
    for (const conker of this.contents) writeConker(out, conker);
    const record = bytes.toByteArray();
    if (this.store.getNumRecords() === 0) this.store.addRecord(record, 0, record.length);
    else this.store.setRecord(RECORD_ID, record, 0, record.length);
  }

  private load(): void {
    const input = new DataInputStream(
      new ByteArrayInputStream(this.store.getRecord(RECORD_ID) ?? new Int8Array(0)),
    );
    if (input.readByte() !== FORMAT) throw new IOException('The bag is from a newer Conkaz');
    for (let count = input.readByte(); count > 0; count--) this.contents.push(readConker(input));
  }
}
