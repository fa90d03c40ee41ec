import { within } from '#api/javax/microedition/media/arguments';

/** The parts of a postal address, each of which may be null. */
export class AddressInfo {
  static readonly EXTENSION = 1;
  static readonly STREET = 2;
  static readonly POSTAL_CODE = 3;
  static readonly CITY = 4;
  static readonly COUNTY = 5;
  static readonly STATE = 6;
  static readonly COUNTRY = 7;
  static readonly COUNTRY_CODE = 8;
  static readonly DISTRICT = 9;
  static readonly BUILDING_NAME = 10;
  static readonly BUILDING_FLOOR = 11;
  static readonly BUILDING_ROOM = 12;
  static readonly BUILDING_ZONE = 13;
  static readonly CROSSING1 = 14;
  static readonly CROSSING2 = 15;
  static readonly URL = 16;
  static readonly PHONE_NUMBER = 17;

  readonly #fields = new Map<number, string | null>();

  getField(field: number): string | null {
    return this.#fields.get(checkField(field)) ?? null;
  }

  setField(field: number, value: string | null): void {
    this.#fields.set(checkField(field), value);
  }
}

function checkField(field: number): number {
  return within(field, AddressInfo.EXTENSION, AddressInfo.PHONE_NUMBER, 'field');
}
