import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Endpoint, Scheme } from './attributes';
import { BluetoothConnectionException } from './exceptions';
import { L2CAPConnection } from './L2CAPConnection';
import { UUID } from './UUID';

export const MAX_RECEIVE_MTU = 4096;

interface Options {
  readonly scheme: Scheme;
  readonly authenticate: boolean;
  readonly encrypt: boolean;
  readonly authorize: boolean;
  readonly receiveMtu: number;
  /** Undefined where any size will do. */
  readonly transmitMtu?: number;
}

export interface ServerUrl extends Options {
  readonly uuid: UUID;
  readonly name?: string;
}

export interface ClientUrl extends Options, Endpoint {
  readonly address: string;
}

/** Reads `btspp://localhost:UUID;name=…`, `btl2cap://ADDRESS:PSM;receiveMTU=…` and the like. */
export function parseBluetoothUrl(url: string): ServerUrl | ClientUrl {
  const invalid = (why: string): Error => new IllegalArgumentException(`${url}: ${why}`);
  const [target, ...pairs] = url.split(';');
  const parts = /^(btspp|btl2cap):\/\/(localhost|[\da-f]{12}):([\da-f]{1,32})$/i.exec(target);
  if (parts === null) throw invalid('expected localhost and a UUID, or an address and a channel');
  const [scheme, host, port] = parts.slice(1).map((part) => part.toLowerCase()) as [Scheme, string, string];
  const isServer = host === 'localhost';

  const known = ['master', 'authenticate', 'encrypt'];
  if (isServer) known.push('name', 'authorize');
  if (scheme === 'btl2cap') known.push('receivemtu', 'transmitmtu');
  const parameters = new Map<string, string>();
  for (const pair of pairs.filter((each) => each !== '')) {
    const [, name = '', value] = /^(\w+)=(.+)$/.exec(pair) ?? [];
    if (!known.includes(name.toLowerCase()) || parameters.has(name.toLowerCase()))
      throw invalid(`cannot use ${pair}`);
    parameters.set(name.toLowerCase(), value);
  }
  const flag = (name: string): boolean | undefined => {
    const value = parameters.get(name)?.toLowerCase();
    if (value !== undefined && value !== 'true' && value !== 'false')
      throw invalid(`${name} is true or false`);
    return value === undefined ? undefined : value === 'true';
  };
  const mtu = (name: string, most: number): number | undefined => {
    if (!parameters.has(name)) return undefined;
    const value = Number(parameters.get(name));
    if (Number.isInteger(value) && value >= L2CAPConnection.MINIMUM_MTU && value <= most) return value;
    throw invalid(`${name} lies between ${L2CAPConnection.MINIMUM_MTU} and ${most}`);
  };

  // Roles make no difference here, but the value must be valid.
  flag('master');
  const [encrypt = false, authorize = false] = [flag('encrypt'), flag('authorize')];
  const authenticate = flag('authenticate') ?? (encrypt || authorize);
  if (!authenticate && (encrypt || authorize)) {
    throw new BluetoothConnectionException(
      BluetoothConnectionException.UNACCEPTABLE_PARAMS,
      'encrypt and authorize need authenticate',
    );
  }
  const receiveMtu = mtu('receivemtu', MAX_RECEIVE_MTU) ?? L2CAPConnection.DEFAULT_MTU;
  const options = {
    scheme,
    authenticate,
    encrypt,
    authorize,
    receiveMtu,
    transmitMtu: mtu('transmitmtu', 0xffff),
  };
  if (isServer) return { ...options, uuid: new UUID(port, false), name: parameters.get('name') };

  const number = scheme === 'btspp' ? Number(port) : parseInt(port, 16);
  const valid = scheme === 'btspp' ? number >= 1 && number <= 30 : number <= 0xffff && (number & 0x101) === 1;
  if (!valid) throw invalid(`${port} is no ${scheme === 'btspp' ? 'channel' : 'PSM'}`);
  return { ...options, address: host.toUpperCase(), port: number };
}
