import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { StoreListing } from '#saves/archive';
import { formatBytes } from '#suite/limits';
import { hexDump } from '../format';
import { attempt } from '../notices';
import type { Run } from '../run';
import { storageOf } from '../saves';
import { Button, Listing } from './controls';

const RECORDS_A_PAGE = 50;

/** A page of a hex dump. */
const BYTES_A_PAGE = 4096;

function RecordDump({ id, data }: StoreListing['records'][number]): VNode {
  const shown = useSignal(BYTES_A_PAGE);
  return (
    <>
      <Listing
        label={`Record ${id}`}
      >{`Record ${id}, ${data.length} bytes\n${hexDump(data.subarray(0, shown.value))}`}</Listing>
      {data.length > shown.value && (
        <Button onClick={() => (shown.value = Infinity)}>Show all {formatBytes(data.length)}</Button>
      )}
    </>
  );
}

function Store({ store: { name, records, damage } }: { store: StoreListing }): VNode {
  const shown = useSignal(0);
  const size = records.reduce((sum, { data }) => sum + data.length, 0);
  return (
    <details
      class="entry"
      onToggle={({ currentTarget }) => (shown.value = currentTarget.open ? RECORDS_A_PAGE : 0)}
    >
      <summary>
        <b>{name}</b>{' '}
        <small>
          {damage ??
            `${records.length} ${records.length === 1 ? 'record' : 'records'} · ${formatBytes(size)}`}
        </small>
      </summary>
      {records.slice(0, shown.value).map((record) => (
        <RecordDump key={record.id} {...record} />
      ))}
      {records.length > shown.value && (
        <Button onClick={() => (shown.value += RECORDS_A_PAGE)}>More records</Button>
      )}
    </details>
  );
}

export function RecordStores({ run, phone }: { run: Run; phone: number }): VNode {
  const stores = useSignal<readonly StoreListing[]>([]);
  useEffect(() => {
    attempt(async () => {
      const { listSaves } = await import('#saves/archive');
      stores.value = listSaves(storageOf(run, phone), run.setup.phones[phone].suite);
    });
  }, [run, phone, run.stores.value]);
  if (stores.value.length === 0) return <p class="hint">The midlet has stored nothing.</p>;
  return (
    <>
      {stores.value.map((store) => (
        <Store key={store.name} store={store} />
      ))}
    </>
  );
}
