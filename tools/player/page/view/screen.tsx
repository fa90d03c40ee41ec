import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Input, Point } from '#driver/session/input';
import type { Frame } from '../../worker/protocol';
import { paint } from '../frame-canvas';
import type { Run } from '../run';

export function Screen({ run, phone, scale }: { run: Run; phone: number; scale: number }): VNode {
  const { screen, pointer } = run.setup.phones[phone].profile;
  const canvas = useRef<HTMLCanvasElement>(null);
  /** A handset's screen feels one touch at a time. */
  const touch = useRef<number | null>(null);

  useLayoutEffect(() => {
    const show = (frame: Frame | undefined): void => {
      if (frame?.phone === phone) paint(canvas.current!, frame);
    };
    show(run.frames[phone]);
    run.onFrame.add(show);
    return () => run.onFrame.delete(show);
  }, [run, phone]);

  function send(inputAt: (point: Point) => Input, { clientX, clientY }: PointerEvent): void {
    const { left, top } = canvas.current!.getBoundingClientRect();
    const within = (offset: number, size: number): number =>
      Math.max(0, Math.min(size - 1, Math.floor(offset / scale)));
    run.input(phone, inputAt([within(clientX - left, screen.width), within(clientY - top, screen.height)]));
  }

  return (
    <canvas
      ref={canvas}
      class={pointer ? 'screen touch' : 'screen'}
      role="img"
      aria-label={`Screen of ${run.game.name}`}
      width={screen.width}
      height={screen.height}
      style={{ width: `${screen.width * scale}px`, height: `${screen.height * scale}px` }}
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
  );
}
