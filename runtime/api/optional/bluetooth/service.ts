import { IOException } from '#api/java/io/exceptions';
import { Inbox } from '#api/javax/microedition/io/inbox';
import {
  type Attributes,
  CLASS_ID_LIST,
  type Endpoint,
  copyAttributes,
  endpointIn,
  initialAttributes,
} from './attributes';
import { BluetoothConnectionException } from './exceptions';
import type { LinkEnd } from './link';
import type { Stack } from './stack';
import type { ServerUrl } from './url';

const RFCOMM_CHANNELS = 30;
const FIRST_FREE_PSM = 0x1001;

/** A connection that a client has made, with the packet sizes agreed for the server's end. */
export interface Caller {
  readonly end: LinkEnd;
  readonly receiveMtu: number;
  readonly transmitMtu: number;
}

/** A server's entry in its phone's service database, and the clients that wait to be accepted. */
export class Service {
  readonly endpoint: Endpoint;
  readonly handle: number;
  readonly callers: Inbox<Caller>;
  /** What the midlet edits. */
  readonly draft: Attributes;
  draftClasses = 0;
  /** What other devices see, from the first `acceptAndOpen` on. */
  published: Attributes | null = null;
  publishedClasses = 0;

  constructor(
    readonly stack: Stack,
    readonly url: ServerUrl,
  ) {
    this.endpoint = freeEndpoint(stack, url);
    this.handle = stack.nextHandle++;
    this.callers = new Inbox(stack.phone);
    this.draft = initialAttributes(this.endpoint, this.handle, url.uuid, url.name);
    stack.services.add(this);
  }

  /** Whether the draft still has the attributes that a server may not change. */
  get isValid(): boolean {
    const endpoint = endpointIn(this.draft);
    return (
      this.draft.has(CLASS_ID_LIST) &&
      endpoint?.scheme === this.endpoint.scheme &&
      endpoint.port === this.endpoint.port
    );
  }

  publish(): void {
    this.published = copyAttributes(this.draft);
    this.publishedClasses = this.draftClasses;
  }

  requireOpen(): void {
    if (this.callers.closed) throw new IOException('The notifier is closed');
  }

  close(): void {
    for (const { end } of this.callers.arrived()) end.close();
    this.callers.close();
    this.stack.services.delete(this);
    this.published = null;
  }
}

function freeEndpoint(stack: Stack, { scheme }: ServerUrl): Endpoint {
  const used = [...stack.services].map((service) => service.endpoint.port);
  for (let count = 0; count < RFCOMM_CHANNELS; count++) {
    // A PSM is odd.
    const port = scheme === 'btspp' ? count + 1 : FIRST_FREE_PSM + count * 2;
    if (!used.includes(port)) return { scheme, port };
  }
  throw new BluetoothConnectionException(
    BluetoothConnectionException.NO_RESOURCES,
    'Too many services are open',
  );
}
