import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fit } from '../fit';
import { current } from '../player';
import { settings } from '../settings';
import { WirelessControls } from './wireless-controls';
import { Handset } from './handset';
import { StatusBadges, RunAlert } from './alerts';

/** The gap between two phones, and the width of the remote control, in CSS pixels. */
const GAP = 24;
const REMOTE_WIDTH = 116;

export function Stage(): VNode {
  const element = useRef<HTMLElement>(null);
  const size = useSignal({ width: 0, height: 0, pixelRatio: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      size.value = { width, height, pixelRatio: devicePixelRatio };
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  const run = current.value;
  const profiles = run?.setup.phones.map(({ profile }) => profile) ?? [];
  const { width, height, pixelRatio } = size.value;
  const hasWireless =
    profiles.length > 1 || (settings.value.remote && profiles[0]?.apis.includes('infrared'));
  const free = width - (hasWireless ? REMOTE_WIDTH + GAP : 0) - GAP * (profiles.length - 1);
  // Where two phones do not fit side by side, each takes the whole stage, and the stage scrolls.
  const sideBySide = free / profiles.length >= 280;
  const room = { width: sideBySide ? free / profiles.length : width, height };
  const handsets = profiles.map((profile, phone) => (
    <Handset
      key={phone}
      run={run!}
      phone={phone}
      fit={fit(profile, room, pixelRatio, settings.value.shape)}
    />
  ));
  return (
    <main class="stage" ref={element}>
      <div class="handsets">
        {handsets[0]}
        {hasWireless && <WirelessControls run={run!} />}
        {handsets[1]}
      </div>
      {run && <StatusBadges run={run} />}
      <RunAlert run={run} />
    </main>
  );
}
