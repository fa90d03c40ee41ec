import { SecurityException } from '#api/java/lang/exceptions';
import type { ApiId, Phone } from '#kernel';

/** The optional API that defines each permission, or null for those of MIDP itself. */
const PERMISSIONS = {
  'javax.microedition.io.Connector.http': null,
  'javax.microedition.io.Connector.https': null,
  'javax.microedition.io.Connector.socket': null,
  'javax.microedition.io.Connector.serversocket': null,
  'javax.microedition.io.Connector.ssl': null,
  'javax.microedition.io.Connector.datagram': null,
  'javax.microedition.io.Connector.datagramreceiver': null,
  'javax.microedition.io.PushRegistry': null,
  'javax.microedition.io.Connector.file.read': 'jsr-75-file',
  'javax.microedition.io.Connector.file.write': 'jsr-75-file',
  'javax.microedition.io.Connector.bluetooth.client': 'jsr-82',
  'javax.microedition.io.Connector.bluetooth.server': 'jsr-82',
  'javax.microedition.io.Connector.sms': 'jsr-120',
  'javax.wireless.messaging.sms.send': 'jsr-120',
  'javax.wireless.messaging.sms.receive': 'jsr-120',
} satisfies Record<string, ApiId | null>;

export type Permission = keyof typeof PERMISSIONS;

/**
 * 1 if the suite has the permission and 0 if not. Nobody is prompted: a connection reaches nothing real
 * until the user turns the network on. A trusted suite has only those that it requests, as MIDP says.
 */
export function permissionStatus(phone: Phone, name: string): 0 | 1 {
  if (!Object.hasOwn(PERMISSIONS, name)) return 0;
  const api = PERMISSIONS[name as Permission];
  if (api !== null && !phone.profile.apis.includes(api)) return 0;
  if (!phone.suite.trusted) return 1;
  const { attributes } = phone.suite;
  const requested = `${attributes.get('MIDlet-Permissions')},${attributes.get('MIDlet-Permissions-Opt')}`;
  return requested.split(',').some((each) => each.trim() === name) ? 1 : 0;
}

export function requirePermission(phone: Phone, name: Permission): void {
  if (permissionStatus(phone, name) === 0) {
    throw new SecurityException(`${name} is not among the suite's MIDlet-Permissions`);
  }
}
