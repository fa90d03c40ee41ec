import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { isTextList } from '../stored-records';
import { AddressInfo } from './AddressInfo';
import { QualifiedCoordinates } from './Coordinates';
import { Landmark } from './Landmark';

const MAX_NAME_LENGTH = 255;
const ADDRESS_FIELDS = Array.from({ length: AddressInfo.PHONE_NUMBER }, (_, index) => index + 1);

/** A landmark as it is stored. */
export interface LandmarkRecord {
  readonly name: string;
  readonly description: string | null;
  /** The five arguments of QualifiedCoordinates, where null stands for NaN. */
  readonly place: readonly (number | null)[] | null;
  readonly address: readonly (string | null)[] | null;
  readonly categories: readonly string[];
}

export function checkName(name: string): string {
  if (name.length > MAX_NAME_LENGTH)
    throw new IllegalArgumentException(`A name has at most ${MAX_NAME_LENGTH} characters`);
  return name;
}

export function isLandmarkRecord(record: LandmarkRecord): boolean {
  return (
    isTextList([record.name, record.description, ...(record.address ?? [])]) &&
    isTextList(record.categories) &&
    landmarkOf(record) !== null
  );
}

export function recordOf(landmark: Landmark, categories: readonly string[]): LandmarkRecord {
  const [at, address] = [landmark.getQualifiedCoordinates(), landmark.getAddressInfo()];
  return {
    name: checkName(landmark.getName()),
    description: landmark.getDescription(),
    place: at && [
      at.getLatitude(),
      at.getLongitude(),
      at.getAltitude(),
      at.getHorizontalAccuracy(),
      at.getVerticalAccuracy(),
    ],
    address: address && ADDRESS_FIELDS.map((field) => address.getField(field)),
    categories,
  };
}

export function landmarkOf({ name, description, place, address }: LandmarkRecord): Landmark {
  const [latitude, longitude, altitude, horizontal, vertical] = place?.map((value) => value ?? NaN) ?? [];
  const coordinates = place && new QualifiedCoordinates(latitude, longitude, altitude, horizontal, vertical);
  const info = address && new AddressInfo();
  address?.forEach((value, index) => info!.setField(ADDRESS_FIELDS[index], value));
  return new Landmark(name, description, coordinates, info);
}
