import { useSignal } from '@preact/signals';
import { Radio } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Size } from '#kernel';
import { proportionsOf } from '../body';
import { GAP, fit } from '../fit';
import { current } from '../player';
import type { Run } from '../run';
import { settings } from '../settings';
import { RunAlert, StatusBadges } from './alerts';
import { Handset, LargeKeys } from './handset';
import { KeyHint } from './key-hint';
import { isPanelOverStage, revealStage } from './panel-state';
import { Popover } from './popover';
import { WirelessControls } from './wireless-controls';

/** In CSS pixels, as in wireless.css and messages.css. */
const REMOTE_WIDTH = 116;
const HINT_WIDTH = 220;

function Phones({ run, size }: { run: Run; size: Size }): VNode {
  const profiles = run.setup.phones.map(({ profile }) => profile);
  const hasWireless = profiles.length > 1 || (settings.value.remote && profiles[0].apis.includes('infrared'));
  const room = { ...size, pixelRatio: devicePixelRatio, aside: hasWireless ? REMOTE_WIDTH + GAP : 0 };
  const layout = fit(profiles, room, settings.value.shape);
  const wireless = hasWireless && <WirelessControls run={run} />;
  if (layout.shape !== 'upright') {
    return (
      <>
        <LargeKeys run={run} fit={layout} />
        {wireless && (
          <Popover icon={Radio} label="Wireless">
            {wireless}
          </Popover>
        )}
        <KeyHint isBrief />
      </>
    );
  }
  const [first, second] = layout.scales.map((scale, phone) => (
    <Handset run={run} phone={phone} scale={scale} />
  ));
  const widths = profiles.map(
    (each, at) => proportionsOf(each).width * each.screen.width * layout.scales[at],
  );
  const margin = widths.reduce((left, width) => left - width, size.width - room.aside) / 2;
  return (
    <>
      <div class="handsets" style={{ gap: `${GAP}px` }}>
        {first}
        {wireless}
        {second}
      </div>
      <KeyHint isBrief={margin < HINT_WIDTH} />
    </>
  );
}

export function Stage(): VNode {
  const element = useRef<HTMLElement>(null);
  const size = useSignal<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = (): Size =>
      (size.value = { width: element.current!.clientWidth, height: element.current!.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  const run = current.value;
  return (
    <>
      <main
        class="stage"
        ref={element}
        inert={isPanelOverStage.value}
        onContextMenu={(event) => event.preventDefault()}
      >
        {run && <Phones run={run} size={size.value} />}
        {run && <StatusBadges run={run} />}
      </main>
      {isPanelOverStage.value && <div class="scrim" onClick={revealStage} />}
      <div class="alerts">
        <RunAlert run={run} />
      </div>
    </>
  );
}
