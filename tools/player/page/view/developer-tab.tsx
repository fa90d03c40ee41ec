import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { formatBytes } from '#suite/limits';
import { checkScreen, finishRecording, recording, startRecording, writtenFlow } from '../flow-recorder';
import { showError } from '../notices';
import { activePhone } from '../player';
import type { Run } from '../run';
import { site } from '../site';
import { Button, Section } from './controls';
import { PLOT_POINTS, Plot } from './plot';
import { RecordStores } from './record-stores';

const INSPECT_MS = 250;
/** The reading beside the plot is the mean of this many frames. */
const MEAN_FRAMES = 30;

function Meters({ run, phone }: { run: Run; phone: number }): VNode {
  const history = useSignal<{ frameTimes: number[]; heaps: number[] }>({ frameTimes: [], heaps: [] });
  useEffect(() => {
    history.value = { frameTimes: [], heaps: [] };
    const timer = setInterval(() => {
      if (!run.answers) return;
      run.worker.call('inspect', phone).then(({ frameTimes, heap }) => {
        history.value = {
          frameTimes: [...history.value.frameTimes, ...frameTimes].slice(-PLOT_POINTS),
          heaps: [...history.value.heaps, heap].slice(-PLOT_POINTS),
        };
      }, showError);
    }, INSPECT_MS);
    return () => clearInterval(timer);
  }, [run, phone]);

  const { frameTimes, heaps } = history.value;
  const recent = frameTimes.slice(-MEAN_FRAMES);
  const mean = recent.reduce((sum, time) => sum + time, 0) / recent.length;
  const limit = run.setup.phones[phone].profile.limits.heap;
  return (
    <>
      <Plot
        label="Frame time"
        reading={mean > 0 ? `${mean.toFixed(1)} ms · ${Math.round(1000 / mean)} fps` : 'no frames'}
        values={frameTimes}
        top={Math.max(50, ...frameTimes)}
      />
      <Plot
        label="Heap"
        reading={`${formatBytes(heaps.at(-1) ?? 0)} of ${formatBytes(limit)}`}
        values={heaps}
        top={Math.max(1, ...heaps) * 1.5}
      />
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
      aria-label="Log"
      ref={element}
      onScroll={({ currentTarget: log }) =>
        (isAtEnd.current = log.scrollTop + log.clientHeight >= log.scrollHeight - 4)
      }
    >
      {pieces.map(({ text, stream }) => (
        <span class={stream}>{text}</span>
      ))}
    </pre>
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
        {writtenFlow.value && <pre aria-label="Written flow">softkey test {writtenFlow.value}</pre>}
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
        <Button onClick={() => checkScreen()}>Check this screen</Button>
        <Button primary onClick={() => finishRecording(name.value)}>
          Stop and write
        </Button>
      </div>
      <p class="hint">Screens checked: {recording.value.shots.length}. The last one always is.</p>
    </>
  );
}

export function DeveloperTab({ run }: { run: Run }): VNode {
  return (
    <>
      <Meters run={run} phone={activePhone.value} />
      <Section title="Log">
        <Log run={run} />
      </Section>
      {site.served && (
        <Section title="Flow">
          <FlowRecorder />
        </Section>
      )}
      <Section title="Record stores">
        <RecordStores run={run} phone={activePhone.value} />
      </Section>
    </>
  );
}
