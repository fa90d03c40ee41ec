import type { VNode } from 'preact';
import type { Run } from '../run';

export function RecordStores({ run }: { run: Run; phone: number }): VNode {
  return <p class="hint">{run.stores.value.length} stored</p>;
}
