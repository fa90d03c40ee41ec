import { useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Condition, Match } from '../../worker/field-search';
import type { FieldListing } from '../../worker/protocol';
import { attempt } from '../notices';
import type { Run } from '../run';
import { Button, Section } from './controls';

const REFRESH_MS = 400;
const ROWS_A_PAGE = 100;
const CONDITIONS = {
  changed: 'Changed',
  unchanged: 'Unchanged',
  greater: 'Went up',
  less: 'Went down',
} as const;

const nameOf = (path: readonly string[]): string =>
  path.map((name, at) => (/^\d+$/.test(name) ? `[${name}]` : at > 0 ? `.${name}` : name)).join('');

/** It follows the midlet's value, except while it is being edited. Enter sets it. */
function Value({ variable, onSet }: { variable: Match; onSet: (text: string) => Promise<void> }): VNode {
  const draft = useSignal<string | null>(null);
  const shown = variable.kind === 'text' ? (JSON.parse(variable.value) as string | null) : variable.value;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const text = event.currentTarget.querySelector('input')!.value;
        attempt(() => onSet(text));
      }}
    >
      <input
        type="text"
        class={variable.kind}
        placeholder={shown === null ? 'null' : undefined}
        aria-label={`Value of ${nameOf(variable.path)}`}
        value={draft.value ?? shown ?? ''}
        onFocus={({ currentTarget }) => {
          draft.value = currentTarget.value;
          currentTarget.select();
        }}
        onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
        onBlur={() => (draft.value = null)}
      />
    </form>
  );
}

interface RowsProps {
  readonly label: string;
  readonly variables: readonly Match[];
  /** How many names of each path the heading has already said. */
  readonly depth: number;
  readonly onOpen: (path: readonly string[]) => void;
  readonly onSet: (path: readonly string[], text: string) => Promise<void>;
}

function Rows({ label, variables, depth, onOpen, onSet }: RowsProps): VNode {
  return (
    <ul class="variables" aria-label={label}>
      {variables.map((variable) => {
        const { path, type, value, kind } = variable;
        const shown = nameOf(path.slice(depth));
        const name = (
          <span title={`${type} ${nameOf(path)}`}>
            {shown} {type !== shown && <small>{type}</small>}
          </span>
        );
        return (
          <li key={nameOf(path)}>
            {kind === 'parent' ? (
              <button onClick={() => onOpen(path)}>
                {name} <small>{value}</small>
                <ChevronRight size={14} aria-hidden />
              </button>
            ) : (
              name
            )}
            {kind === 'other' && <code title={value}>{value}</code>}
            {(kind === 'primitive' || kind === 'text') && (
              <Value variable={variable} onSet={(text) => onSet(path, text)} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function SearchControls({
  count,
  narrow,
}: {
  count: number | undefined;
  narrow: (condition: Condition) => Promise<void>;
}): VNode {
  const equals = (event: SubmitEvent): void => {
    event.preventDefault();
    const { valueAsNumber } = (event.currentTarget as HTMLElement).querySelector('input')!;
    attempt(() => narrow({ equals: valueAsNumber }));
  };
  return (
    <>
      <p class="hint" role="status">
        {count === undefined
          ? 'Start a search, play until the value changes, and say how it did.'
          : `Values left: ${count.toLocaleString()}`}
      </p>
      <div class="row compact">
        <Button primary onClick={() => narrow('any')}>
          New search
        </Button>
        {count !== undefined &&
          Object.entries(CONDITIONS).map(([condition, text]) => (
            <Button onClick={() => narrow(condition as Condition)}>{text}</Button>
          ))}
        <form onSubmit={equals}>
          <input type="number" step="any" required aria-label="Equals" placeholder="Equals…" />
        </form>
      </div>
    </>
  );
}

/** Browses, searches and sets the fields of a Java midlet. For any other it shows nothing. */
export function Fields({ run, phone }: { run: Run; phone: number }): VNode | null {
  const place = useSignal<{ path: readonly string[]; limit: number }>({ path: [], limit: ROWS_A_PAGE });
  const listing = useSignal<(FieldListing & { path: readonly string[] }) | null>(null);
  const refresh = async (condition?: Condition): Promise<void> => {
    const { path, limit } = place.value;
    if (!run.answers) return;
    const found = await run.worker.call('listFields', phone, path, limit, condition);
    listing.value = found && { ...found, path };
  };
  useEffect(() => {
    // The worker of a state from 0.1 has no such call.
    const look = (): void => void refresh().catch(() => (listing.value = null));
    look();
    const timer = setInterval(look, REFRESH_MS);
    return () => clearInterval(timer);
  }, [run, phone, place.value]);

  if (listing.value === null) return null;
  const { variables, size, matches, path } = listing.value;
  const actions = {
    onOpen: (next: readonly string[]): void => void (place.value = { path: next, limit: ROWS_A_PAGE }),
    onSet: (at: readonly string[], value: string): Promise<void> =>
      run.worker.call('setField', phone, at, value).then(() => refresh()),
  };
  return (
    <>
      <Section title="Fields">
        <nav class="trail" aria-label="Path">
          {['Roots', ...path].map((name, depth) => (
            <button onClick={() => actions.onOpen(path.slice(0, depth))}>{name}</button>
          ))}
        </nav>
        <Rows
          label="Fields"
          variables={variables.map((each) => ({ ...each, path: [...path, each.name] }))}
          depth={path.length}
          {...actions}
        />
        {size === 0 && <p class="hint">Nothing is here now.</p>}
        {size > variables.length && (
          <Button onClick={() => (place.value = { path, limit: 2 * variables.length })}>
            Show more of the {size.toLocaleString()}
          </Button>
        )}
      </Section>
      <Section title="Find a value">
        <SearchControls count={matches?.count} narrow={refresh} />
        {matches && <Rows label="Matches" variables={matches.first} depth={0} {...actions} />}
      </Section>
    </>
  );
}
