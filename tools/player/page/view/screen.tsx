import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Input, Point } from '#driver/session/input';
import type { Frame } from '../../worker/protocol';
import { overlayFor } from '../filters/overlay';
import { paint } from '../frame-canvas';
import type { Run } from '../run';
import { settings } from '../settings';
import { TextEntry } from './text-entry';

function ScreenText({ run, phone }: { run: Run; phone: number }): VNode {
  return <p class="screen-text">{run.status.value.phones.at(phone)?.text}</p>;
}

export function Screen({ run, phone, scale }: { run: Run; phone: number; scale: number }): VNode {
  const { screen, pointer } = run.setup.phones[phone].profile;
  const canvas = useRef<HTMLCanvasElement>(null);
  /** A handset's screen feels one touch at a time. */
  const touch = useRef<number | null>(null);

  const layers = useRef<HTMLDivElement>(null);
  const shadow = useRef<ShadowRoot | null>(null);
  const { filter } = settings.value;
  const zoom = scale * devicePixelRatio;
  /** A length of the screen as a whole number of the display's pixels. */
  const snapped = (length: number): string => `${Math.round(length * zoom) / devicePixelRatio}px`;

  useLayoutEffect(() => {
    const overlay = overlayFor(canvas.current!, screen, zoom, filter);
    // Hidden there, the layers leave a script one canvas for each phone to find.
    (shadow.current ??= layers.current!.attachShadow({ mode: 'closed' })).replaceChildren(...overlay.layers);
    const show = (frame: Frame | undefined): void => {
      if (frame?.phone !== phone) return;
      paint(canvas.current!, frame);
      overlay.draw(frame);
    };
    show(run.frames[phone]);
    run.onFrame.add(show);
    return () => run.onFrame.delete(show);
  }, [run, phone, zoom, filter]);

  function send(inputAt: (point: Point) => Input, { clientX, clientY }: PointerEvent): void {
    const { left, top } = canvas.current!.getBoundingClientRect();
    const within = (offset: number, size: number): number =>
      Math.max(0, Math.min(size - 1, Math.floor(offset / scale)));
    run.input(phone, inputAt([within(clientX - left, screen.width), within(clientY - top, screen.height)]));
  }

  return (
    <div class={`display ${filter}`} style={{ width: snapped(screen.width), height: snapped(screen.height) }}>
      <canvas
        ref={canvas}
        class={pointer ? 'screen touch' : 'screen'}
        role="img"
        aria-label={`Screen of ${run.game.name}`}
        width={screen.width}
        height={screen.height}
        style={{ imageRendering: zoom < 1 ? 'auto' : 'pixelated' }}
        onPointerDown={(event) => {
          if (!pointer || touch.current !== null || event.button !== 0) return;
          touch.current = event.pointerId;
          event.currentTarget.setPointerCapture(event.pointerId);
          send((point) => ({ touch: point }), event);
        }}
        onPointerMove={(event) => event.pointerId === touch.current && send((slide) => ({ slide }), event)}
        onLostPointerCapture={(event) => {
          if (event.pointerId !== touch.current) return;
          touch.current = null;
          send((lift) => ({ lift }), event);
        }}
      />
      <div class="layers" ref={layers} />
      <ScreenText run={run} phone={phone} />
      <TextEntry run={run} phone={phone} />
    </div>
  );
}
