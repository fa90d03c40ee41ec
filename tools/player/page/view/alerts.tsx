import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { stopGif } from '../capture';
import { recording } from '../flow-recorder';
import { reportOf } from '../format';
import { restart } from '../player';
import type { Run } from '../run';
import type { SaveFailure } from '../saver';
import { exportRunningSaves } from '../saves';
import { catalogue } from '../site';
import { rewind } from '../rewind';
import { Button, Listing } from './controls';

/** A slow handset may load a level for some seconds. Past this, the user should know why nothing moves. */
const STUCK_MS = 8000;

interface CardProps {
  readonly title: string;
  readonly text?: string;
  readonly detail?: string;
  readonly children?: ComponentChildren;
}

function Card({ title, text, detail, children }: CardProps): VNode {
  return (
    <div class="card" role="alert">
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {detail && <Listing label="Details">{detail}</Listing>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

function Restart({ children = 'Restart' }: { children?: string }): VNode {
  return (
    <Button primary onClick={() => restart()}>
      {children}
    </Button>
  );
}

function SaveAlert({ run, failure }: { run: Run; failure: SaveFailure }): VNode {
  const { message, isConflict, isClosing, settle } = failure;
  const exportAll = (): Promise<unknown> =>
    Promise.all(run.setup.phones.map((_, phone) => exportRunningSaves(phone)));
  return (
    <Card title="The game could not save" text={message}>
      {isConflict ? (
        <Restart>Restart with those saves</Restart>
      ) : (
        <Button primary onClick={() => settle('retry')}>
          Try again
        </Button>
      )}
      <Button onClick={exportAll}>Export these saves</Button>
      <Button onClick={() => settle('give up')}>
        {isClosing ? 'Discard these saves' : 'Play on without saving'}
      </Button>
    </Card>
  );
}

/** The one thing that most needs saying about the run, if there is any. */
export function RunAlert({ run }: { run: Run | null }): VNode | null {
  /** The exceptions that the user has played on after. Develop still counts them. */
  const ignored = useSignal<readonly string[]>([]);
  useLayoutEffect(() => void (ignored.value = []), [run]);
  if (run?.saver.failure.value) return <SaveAlert run={run} failure={run.saver.failure.value} />;
  const { buildError, opens } = catalogue.value;
  if (buildError !== null && (run === null || run.game.id === opens) && recording.value === null) {
    return <Card title="The build failed" text="Save the file again to retry." detail={buildError} />;
  }
  if (run === null) return null;
  const { phones } = run.status.value;
  const error = run.lastError.value;
  const goBack = <Button onClick={rewind}>Rewind</Button>;

  if (run.fault.value !== null) {
    return (
      <Card title="The game could not run" detail={run.fault.value}>
        <Restart />
      </Card>
    );
  }
  if (run.hung.value) {
    return (
      <Card title="The game is not responding" text="It has not given control back for several seconds.">
        <Restart />
        {goBack}
      </Card>
    );
  }
  if (run.progress.value !== null) return null;
  if (phones.some(({ state }) => state === 'failed')) {
    return (
      <Card title="The game crashed" detail={error ? reportOf(error) : undefined}>
        <Restart />
        {goBack}
      </Card>
    );
  }
  if (error && !ignored.value.includes(reportOf(error))) {
    return (
      <Card
        title="The game threw an exception"
        text="Its other threads go on, as on a handset."
        detail={reportOf(error)}
      >
        <Button primary onClick={() => (ignored.value = [...ignored.value, reportOf(error)])}>
          Play on
        </Button>
        {goBack}
        <Button onClick={() => restart()}>Restart</Button>
      </Card>
    );
  }
  if (phones.length > 0 && phones.every(({ state }) => state === 'destroyed')) {
    return (
      <Card title="The game has exited">
        <Restart>Start again</Restart>
        {goBack}
      </Card>
    );
  }
  return null;
}

export function StatusBadges({ run }: { run: Run }): VNode {
  const progress = run.progress.value;
  const isStuck = run.status.value.phones.some(({ stuckFor }) => stuckFor > STUCK_MS);
  return (
    <div class="badges" role="status">
      {progress !== null && (
        <span class="badge slow-to-show">
          {progress > 0 ? 'Replaying' : 'Loading'}
          <progress value={progress} aria-label="Progress" />
        </span>
      )}
      {isStuck && (
        <span class="badge warning">The game is busy and draws nothing. It may be in an endless loop.</span>
      )}
      {run.paused.value && <span class="badge">Paused</span>}
      {run.speed.value !== 1 && <span class="badge">Speed × {run.speed.value}</span>}
      {stopGif.value && <span class="badge warning">Recording a GIF</span>}
      {recording.value ? (
        <span class="badge warning">Recording a flow</span>
      ) : (
        !run.saver.isOn.value && <span class="badge warning">Not saving</span>
      )}
    </div>
  );
}
