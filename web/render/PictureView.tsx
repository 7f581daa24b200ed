// The picture, which the wheel zooms and a drag pans.
import { Maximize } from "lucide-react";
import { useEffect, useRef, useState, type PointerEvent, type WheelEvent } from "react";
import { IconButton } from "../widgets/Button";

/** `zoom` is device pixels for each of the picture's. `x` and `y` move it from the middle. */
interface Placement {
  zoom: number;
  x: number;
  y: number;
}

const MARGIN = 24;

export function PictureView({ bitmap }: { bitmap: ImageBitmap }) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [chosen, choose] = useState<Placement | null>(null);
  const [{ width, height }, setSize] = useState({ width: bitmap.width, height: bitmap.height });
  if (bitmap.width && (bitmap.width !== width || bitmap.height !== height)) {
    setSize({ width: bitmap.width, height: bitmap.height });
    choose(null);
  }

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    // This keeps the canvas off the GPU. On a slow one, pictures would queue up and stall the page.
    const context = canvas.current?.getContext("2d", { willReadFrequently: true });
    context?.clearRect(0, 0, width, height);
    context?.drawImage(bitmap, 0, 0);
  }, [bitmap, width, height]);

  const fit = Math.min((room.width - MARGIN) / width, (room.height - MARGIN) / height, 1);
  const { zoom, x, y } = chosen ?? { zoom: Math.max(fit, 0.01) * devicePixelRatio, x: 0, y: 0 };

  // The point under the pointer stays there.
  const onWheel = ({ clientX, clientY, deltaY, deltaMode, currentTarget }: WheelEvent) => {
    const box = currentTarget.getBoundingClientRect();
    const atX = clientX - box.left - box.width / 2;
    const atY = clientY - box.top - box.height / 2;
    const next = Math.min(Math.max(zoom * 2 ** (-deltaY / (deltaMode ? 10 : 400)), 0.02), 64);
    const ratio = next / zoom;
    choose({ zoom: next, x: atX + (x - atX) * ratio, y: atY + (y - atY) * ratio });
  };

  const onPointerMove = ({ currentTarget, pointerId, movementX, movementY }: PointerEvent) => {
    if (currentTarget.hasPointerCapture(pointerId))
      choose((last) => ({ zoom, x: (last?.x ?? 0) + movementX, y: (last?.y ?? 0) + movementY }));
  };

  const [shownWidth = 0, shownHeight = 0] = [width, height].map(
    (side) => (side * zoom) / devicePixelRatio,
  );
  return (
    <>
      <div
        ref={frame}
        className="render-picture"
        onWheel={onWheel}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onDoubleClick={() => choose(null)}
      >
        <canvas
          ref={canvas}
          role="img"
          aria-label="Rendered picture"
          width={width}
          height={height}
          style={{
            width: shownWidth,
            height: shownHeight,
            left: Math.round((room.width - shownWidth) / 2 + x),
            top: Math.round((room.height - shownHeight) / 2 + y),
            imageRendering: zoom >= 2 ? "pixelated" : "auto",
          }}
        />
      </div>
      <div className="render-zoom">
        <button
          aria-label="Actual size"
          title="Actual size"
          onClick={() => choose({ zoom: 1, x: x / zoom, y: y / zoom })}
        >
          {Math.round(zoom * 100)}%
        </button>
        <IconButton icon={Maximize} label="Fit" pressed={!chosen} onClick={() => choose(null)} />
      </div>
    </>
  );
}
