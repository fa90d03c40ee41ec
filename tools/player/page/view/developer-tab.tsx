import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { formatBytes } from '#suite/limits';
import type { Inspection } from '../../worker/protocol';
import { checkScreen, finishRecording, recording, startRecording, writtenFlow } from '../flow-recorder';
import { formatTime } from '../format';
import { showError } from '../notices';
import { activePhone } from '../player';
import type { Run } from '../run';
import { site } from '../site';
import { Button, Listing, Section } from './controls';
import { Fields } from './fields';
import { PLOT_POINTS, Plot } from './plot';
import { RecordStores } from './record-stores';

const INSPECT_MS = 250;

function Meters({ run, phone }: { run: Run; phone: number }): VNode {
  const history = useSignal<{ frameTimes: number[]; heaps: number[] } & Pick<Inspection, 'fps' | 'requests'>>(
    {
      frameTimes: [],
      heaps: [],
    },
  );
  useEffect(() => {
    history.value = { frameTimes: [], heaps: [] };
    const inspect = (): void => {
      if (!run.answers) return;
      run.worker
        .call('inspect', phone)
        .then(({ frameTimes, heap, requests, fps = (frameTimes.length * 1000) / INSPECT_MS }) => {
          history.value = {
            fps,
            requests,
            frameTimes: [...history.value.frameTimes, ...frameTimes].slice(-PLOT_POINTS),
            heaps: [...history.value.heaps, heap].slice(-PLOT_POINTS),
          };
        }, showError);
    };
    inspect();
    const timer = setInterval(inspect, INSPECT_MS);
    return () => clearInterval(timer);
  }, [run, phone]);

  const { frameTimes, heaps, fps, requests = [] } = history.value;
  const recent = fps ? frameTimes.slice(-fps) : [];
  const mean = recent.reduce((sum, time) => sum + time, 0) / recent.length;
  const rate = mean > 0 ? `${mean.toFixed(1)} ms · ${fps} fps` : 'no new frames';
  const limit = run.setup.phones[phone].profile.limits.heap;
  return (
    <>
      <Plot
        label="Frame time"
        reading={run.paused.value ? 'paused' : rate}
        values={frameTimes}
        top={Math.max(50, ...frameTimes)}
      />
      <Plot
        label="Heap"
        reading={heaps.length > 0 ? `${formatBytes(heaps.at(-1)!)} of ${formatBytes(limit)}` : ''}
        values={heaps}
        top={Math.max(1, ...heaps) * 1.5}
      />
      {requests.length > 0 && (
        <Section title="Requests">
          <ul class="requests" aria-label="Requests">
            {requests.toReversed().map(({ time, method, url, outcome }) => (
              <li>
                <code>
                  {method} {url}
                </code>
                <small>
                  {formatTime(time)} · {outcome}
                </small>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Log({ run }: { run: Run }): VNode {
  const element = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  const pieces = run.log.pieces.value;
  useLayoutEffect(() => {
    if (isAtEnd.current) element.current!.scrollTop = element.current!.scrollHeight;
  }, [pieces]);
  return (
    <pre
      class="log"
      role="log"
      tabIndex={0}
      aria-label="Log"
      ref={element}
      onScroll={({ currentTarget: log }) =>
        (isAtEnd.current = log.scrollTop + log.clientHeight >= log.scrollHeight - 4)
      }
    >
      {run.log.isCut.value && <i>Earlier lines are left out here.{'\n'}</i>}
      {pieces.map(({ text, stream }) => (
        <span class={stream}>{text}</span>
      ))}
    </pre>
  );
}

function Exceptions({ run }: { run: Run }): VNode | null {
  const errors = [...run.log.errors.value].sort(([a], [b]) => a.localeCompare(b));
  if (errors.length === 0) return null;
  return (
    <Section title="Exceptions">
      {errors.map(([report, count]) => (
        <details class="entry" key={report}>
          <summary>
            {report.split('\n')[0]} <small>× {count}</small>
          </summary>
          <Listing label="Stack">{report}</Listing>
        </details>
      ))}
    </Section>
  );
}

function FlowRecorder(): VNode {
  const name = useSignal('recorded');
  if (recording.value === null) {
    return (
      <>
        <p class="hint">Restarts the game without saves, and writes what you do as a test.</p>
        <div class="row">
          <Button primary onClick={startRecording}>
            Record a flow
          </Button>
        </div>
        {writtenFlow.value && <Listing label="Written flow">{writtenFlow.value}</Listing>}
      </>
    );
  }
  return (
    <>
      <label class="field">
        Name
        <input
          type="text"
          value={name.value}
          onInput={({ currentTarget }) => (name.value = currentTarget.value)}
        />
      </label>
      <div class="row">
        <Button key="check" onClick={checkScreen}>
          Check this screen
        </Button>
        <Button primary onClick={() => finishRecording(name.value)}>
          Stop and write
        </Button>
      </div>
      <p class="hint">Screens checked: {recording.value.shots.length}. The last one always is.</p>
    </>
  );
}

/** The recorder comes first, because the other sections grow as the midlet runs, and would move its buttons. */
export function DeveloperTab({ run }: { run: Run }): VNode {
  return (
    <>
      {site.served && (
        <Section title="Flow">
          <FlowRecorder />
        </Section>
      )}
      <Meters run={run} phone={activePhone.value} />
      <Section title="Log">
        <Log run={run} />
      </Section>
      <Exceptions run={run} />
      <Fields key={run} run={run} phone={activePhone.value} />
      <Section title="Record stores">
        <RecordStores run={run} phone={activePhone.value} />
      </Section>
    </>
  );
}
