import { notNull } from '#api/java/lang/checks';
import type { AddressInfo } from './AddressInfo';
import type { QualifiedCoordinates } from './Coordinates';

/** A place with a name. All else about it may be null. */
export class Landmark {
  #name: string;
  #description: string | null;
  #coordinates: QualifiedCoordinates | null;
  #address: AddressInfo | null;

  constructor(
    name: string,
    description: string | null,
    coordinates: QualifiedCoordinates | null,
    addressInfo: AddressInfo | null,
  ) {
    this.#name = notNull(name);
    this.#description = description;
    this.#coordinates = coordinates;
    this.#address = addressInfo;
  }

  getName(): string {
    return this.#name;
  }

  setName(name: string): void {
    this.#name = notNull(name);
  }

  getDescription(): string | null {
    return this.#description;
  }

  setDescription(description: string | null): void {
    this.#description = description;
  }

  getQualifiedCoordinates(): QualifiedCoordinates | null {
    return this.#coordinates;
  }

  setQualifiedCoordinates(coordinates: QualifiedCoordinates | null): void {
    this.#coordinates = coordinates;
  }

  getAddressInfo(): AddressInfo | null {
    return this.#address;
  }

  setAddressInfo(addressInfo: AddressInfo | null): void {
    this.#address = addressInfo;
  }
}
