import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { APIS } from '#api/catalog';
import { type ClassListing, type MemberListing, flagsOf, listedClasses, readListing } from '#api/listing';

function u2(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >> 8, value & 255]));
}

/** A class file with signatures and no code, which is all that a compiler reads. */
class Stub {
  readonly #pool: Buffer[] = [];
  #slots = 1;

  bytes(name: string, listings: readonly ClassListing[]): Buffer {
    const [{ modifiers, parent }] = listings;
    const interfaces = [...new Set(listings.flatMap((listing) => listing.interfaces))];
    const members = new Map(
      listings.flatMap((each) => each.members).map((each) => [each.name + each.descriptor, each]),
    );
    const table = (kind: string): Buffer[] => {
      const chosen = [...members.values()].filter((member) => member.kind === kind);
      return [u2(chosen.length), ...chosen.map((member) => this.#member(member))];
    };
    const body = [
      u2(
        flagsOf(modifiers),
        this.#class(name),
        name === 'java/lang/Object' ? 0 : this.#class(parent ?? 'java/lang/Object'),
      ),
      u2(interfaces.length, ...interfaces.map((each) => this.#class(each))),
      ...table('field'),
      ...table('method'),
      u2(0),
    ];
    return Buffer.concat([u2(0xcafe, 0xbabe, 3, 45, this.#slots), ...this.#pool, ...body]);
  }

  #member({ name, descriptor, modifiers, rest }: MemberListing): Buffer {
    const head = u2(flagsOf(modifiers), this.#text(name), this.#text(descriptor));
    if (rest === '') return Buffer.concat([head, u2(0)]);
    const value = rest.slice(rest.indexOf(' ') + 1);
    const isConstant = rest.startsWith('=');
    const thrown = isConstant ? [] : value.split(',').map((each) => this.#class(each));
    const body = isConstant ? u2(this.#constant(descriptor, value)) : u2(thrown.length, ...thrown);
    return Buffer.concat([
      head,
      u2(1, this.#text(isConstant ? 'ConstantValue' : 'Exceptions'), 0, body.length),
      body,
    ]);
  }

  #constant(descriptor: string, value: string): number {
    if (descriptor.startsWith('L')) return this.#entry(8, u2(this.#text(JSON.parse(value))));
    const bytes = Buffer.alloc('JD'.includes(descriptor) ? 8 : 4);
    if (descriptor === 'J') bytes.writeBigInt64BE(BigInt(value));
    else if (descriptor === 'D') bytes.writeDoubleBE(Number(value));
    else if (descriptor === 'F') bytes.writeFloatBE(Number(value));
    else bytes.writeInt32BE(Number(JSON.parse(value)));
    return this.#entry({ F: 4, J: 5, D: 6 }[descriptor] ?? 3, bytes);
  }

  #class(name: string): number {
    return this.#entry(7, u2(this.#text(name)));
  }

  #text(text: string): number {
    return this.#entry(1, Buffer.concat([u2(Buffer.byteLength(text)), Buffer.from(text)]));
  }

  #entry(tag: number, body: Buffer): number {
    const index = this.#slots;
    this.#pool.push(Buffer.from([tag]), body);
    this.#slots += tag === 5 || tag === 6 ? 2 : 1;
    return index;
  }
}

/** Writes the whole API as a folder of class files to compile against. */
export function writeStubs(folder: string): void {
  // The classes and members of MIDP 1.0 all stand in the list of 2.0.
  const lists = APIS.filter(({ title }) => title !== 'MIDP 1.0').map(({ signatures }) => signatures);
  for (const name of new Set(lists.flatMap(listedClasses))) {
    const path = join(folder, `${name}.class`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      new Stub().bytes(
        name,
        lists.flatMap((list) => readListing(list, name) ?? []),
      ),
    );
  }
}
