import { type Blocking, EventThread, type Phone, type Coroutine, delay, pending } from '#kernel';
import { CLASS_ID_LIST, DEFAULT_ATTRIBUTES, copyAttributes, holdsUuid } from './attributes';
import { DeviceClass } from './DeviceClass';
import { DiscoveryListener } from './DiscoveryListener';
import { BluetoothStateException } from './exceptions';
import { deviceAt } from './RemoteDevice';
import { AttributeRecord, type ServiceRecord } from './ServiceRecord';
import { GIAC, PAGE_MS, Stack } from './stack';
import type { UUID } from './UUID';

export const MAX_SEARCHES = 7;
/** An inquiry lasts Bluetooth's usual 10.24 s, and hears one new device in each round. */
const ROUNDS = 8;
const ROUND_MS = 1280;

/** An inquiry or a search. Each has a thread of its own, so a listener that blocks holds up no other. */
class Transaction {
  readonly #events: EventThread;
  #timer: { cancel(): void } | undefined;

  constructor(
    private readonly phone: Phone,
    readonly listener: DiscoveryListener,
  ) {
    this.#events = new EventThread(phone, 'bluetooth');
  }

  after(ms: number, job: () => void): void {
    this.#timer = this.phone.after(ms, job);
  }

  tell(event: (listener: DiscoveryListener) => Blocking<unknown>): void {
    this.#events.post(() => event(this.listener));
  }

  cancel(): void {
    this.#timer?.cancel();
  }
}

/** One phone's inquiry and service searches. */
export class Discovery {
  /** The addresses that inquiries have found. */
  readonly cached = new Set<string>();
  readonly #stack: Stack;
  readonly #searches = new Map<number, Transaction>();
  #inquiry: Transaction | null = null;
  #lastId = 0;

  constructor(private readonly phone: Phone) {
    this.#stack = phone.service(Stack);
  }

  startInquiry(accessCode: number, listener: DiscoveryListener): void {
    if (this.#inquiry !== null) throw new BluetoothStateException('An inquiry is already running');
    const inquiry = (this.#inquiry = new Transaction(this.phone, listener));
    const heard = new Set<string>();
    const listen = (round: number): void => {
      for (const peer of this.#hear(accessCode, heard, round)) {
        const [device, kind] = [deviceAt(peer.address), new DeviceClass(peer.classOfDevice)];
        inquiry.tell((each) => each.deviceDiscovered?.(device, kind));
      }
      if (round < ROUNDS) inquiry.after(ROUND_MS, () => listen(round + 1));
      else this.#endInquiry(DiscoveryListener.INQUIRY_COMPLETED);
    };
    inquiry.after(ROUND_MS, () => listen(1));
  }

  cancelInquiry(listener: DiscoveryListener): boolean {
    if (this.#inquiry?.listener !== listener) return false;
    this.#endInquiry(DiscoveryListener.INQUIRY_TERMINATED);
    return true;
  }

  startSearch(address: string, uuids: UUID[], ids: number[], listener: DiscoveryListener): number {
    if (this.#searches.size >= MAX_SEARCHES)
      throw new BluetoothStateException('Too many searches are running');
    const id = ++this.#lastId;
    const search = new Transaction(this.phone, listener);
    this.#searches.set(id, search);
    search.after(this.#stack.pageTime(address), () => {
      const peer = this.#stack.reach(address);
      if (!peer) return this.endSearch(id, DiscoveryListener.SERVICE_SEARCH_DEVICE_NOT_REACHABLE);
      const records = recordsOn(peer, uuids, ids);
      if (records.length === 0) return this.endSearch(id, DiscoveryListener.SERVICE_SEARCH_NO_RECORDS);
      search.tell((each) => each.servicesDiscovered?.(id, records));
      return this.endSearch(id, DiscoveryListener.SERVICE_SEARCH_COMPLETED);
    });
    return id;
  }

  /** False if the search is not running. */
  endSearch(id: number, code: number): boolean {
    const search = this.#searches.get(id);
    search?.cancel();
    search?.tell((each) => each.serviceSearchCompleted?.(id, code));
    return this.#searches.delete(id);
  }

  /** Inquires and searches until some device offers a service of this class. */
  *select(uuid: UUID): Coroutine<ServiceRecord | undefined> {
    const heard = new Set<string>();
    for (let round = 1; round <= ROUNDS; round++) {
      yield* pending(delay(ROUND_MS));
      for (const { address } of this.#hear(GIAC, heard, round)) {
        yield* pending(delay(PAGE_MS));
        const peer = this.#stack.reach(address);
        const records = peer ? recordsOn(peer, [uuid], []) : [];
        const record = records.find((each) =>
          holdsUuid(each.getAttributeValue(CLASS_ID_LIST) ?? undefined, uuid),
        );
        if (record) return record;
      }
    }
    return undefined;
  }

  /** The last round hears all that are left. */
  #hear(accessCode: number, heard: Set<string>, round: number): Stack[] {
    const unheard = this.#stack
      .neighbours()
      .filter((peer) => peer.answers(accessCode) && !heard.has(peer.address));
    const peers = round < ROUNDS ? unheard.slice(0, 1) : unheard;
    for (const peer of peers) {
      heard.add(peer.address);
      this.cached.add(peer.address);
      this.#stack.names.set(peer.address, peer.name);
    }
    return peers;
  }

  #endInquiry(code: number): void {
    this.#inquiry!.cancel();
    this.#inquiry!.tell((each) => each.inquiryCompleted?.(code));
    this.#inquiry = null;
  }
}

function recordsOn(peer: Stack, uuids: UUID[], ids: number[]): ServiceRecord[] {
  return [...peer.services]
    .flatMap(({ published }) => (published === null ? [] : [published]))
    .filter((record) => uuids.every((uuid) => [...record.values()].some((value) => holdsUuid(value, uuid))))
    .map(
      (record) =>
        new AttributeRecord(
          peer.address,
          copyAttributes(record, new Set([...DEFAULT_ATTRIBUTES, ...ids])),
          null,
        ),
    );
}
