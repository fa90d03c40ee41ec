import { SecurityException } from '#api/java/lang/exceptions';
import { apisOn } from '#api/registry';
import type { Phone } from '#kernel';

/** The permissions of MIDP itself. An optional API's descriptor lists its own. */
const PERMISSIONS = [
  'javax.microedition.io.Connector.http',
  'javax.microedition.io.Connector.https',
  'javax.microedition.io.Connector.socket',
  'javax.microedition.io.Connector.serversocket',
  'javax.microedition.io.Connector.ssl',
  'javax.microedition.io.Connector.datagram',
  'javax.microedition.io.Connector.datagramreceiver',
  'javax.microedition.io.PushRegistry',
];

/**
 * 1 if the suite has the permission and 0 if not. Nobody is prompted: a connection reaches nothing real
 * until the user turns the network on. A trusted suite has only those that it requests, as MIDP says.
 */
export function permissionStatus(phone: Phone, name: string): 0 | 1 {
  const isDefined =
    PERMISSIONS.includes(name) ||
    apisOn(phone.profile).some(({ permissions }) => permissions?.includes(name));
  if (!isDefined) return 0;
  if (!phone.suite.trusted) return 1;
  const { attributes } = phone.suite;
  const requested = `${attributes.get('MIDlet-Permissions')},${attributes.get('MIDlet-Permissions-Opt')}`;
  return requested.split(',').some((each) => each.trim() === name) ? 1 : 0;
}

export function requirePermission(phone: Phone, name: string): void {
  if (permissionStatus(phone, name) === 0) {
    throw new SecurityException(`${name} is not among the suite's MIDlet-Permissions`);
  }
}
