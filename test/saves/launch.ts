import { MemoryStorage } from '#kernel';
import { rig } from '#test/support/rig';

/** A phone on a storage that earlier launches may have used. */
export function launch(storage = new MemoryStorage(), { name = 'Test', signer = null, ...options } = {}) {
  const phone = rig({ host: { storage }, attributes: { 'MIDlet-Name': name }, ...options });
  phone.phone.suite.signer = signer;
  return { ...phone, storage, suite: phone.phone.suite };
}

export const add = (store, ...bytes) => store.addRecord(Int8Array.from(bytes), 0, bytes.length);

export function idsOf(enumeration) {
  const ids = [];
  while (enumeration.hasNextElement()) ids.push(enumeration.nextRecordId());
  return ids;
}
