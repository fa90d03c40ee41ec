import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { StoreListing } from '#saves/archive';
import { formatBytes } from '#suite/limits';
import { hexDump } from '../format';
import { attempt } from '../notices';
import type { Run } from '../run';
import { storageOf } from '../saves';
import { Button } from './controls';

const RECORDS_A_PAGE = 50;

function Store({ store: { name, records, damage } }: { store: StoreListing }): VNode {
  const shown = useSignal(0);
  const size = records.reduce((sum, { data }) => sum + data.length, 0);
  const dumps = records
    .slice(0, shown.value)
    .map(({ id, data }) => `Record ${id}, ${data.length} bytes\n${hexDump(data)}`);
  return (
    <details
      class="store"
      onToggle={({ currentTarget }) => (shown.value = currentTarget.open ? RECORDS_A_PAGE : 0)}
    >
      <summary>
        <b>{name}</b>{' '}
        <small>
          {damage ??
            `${records.length} ${records.length === 1 ? 'record' : 'records'} · ${formatBytes(size)}`}
        </small>
      </summary>
      <pre>{dumps.join('\n') || 'No records'}</pre>
      {records.length > shown.value && <Button onClick={() => (shown.value += RECORDS_A_PAGE)}>More</Button>}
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
