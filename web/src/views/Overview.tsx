import type { CSSProperties, KeyboardEvent, ReactElement } from 'react';
import type { LaneScene, LaneWindow, Row } from '#core';
import type { Geometry } from './geometry.ts';
import { RowLabel } from './RowLabel.tsx';
import { movedTo } from './window.ts';

interface Props {
  scene: LaneScene;
  take: number | undefined;
  at: Geometry;
  /** The id of the picture that the window scrolls. */
  controls: string;
  onWindow: (window: LaneWindow) => void;
}

function Strip({
  row,
  index,
  scene,
  at,
}: {
  row: Row;
  index: number;
  scene: LaneScene;
  at: Geometry;
}): ReactElement | null {
  if (!row.overview) return null;
  const { bars, marked, threshold, active } = row.overview;
  const { motion } = scene;
  const height = Math.min(at.stripHeight - 6, 56 * at.unit);
  const top = (index + 0.5) * at.stripHeight - height / 2;
  const isSigned = bars.some((bar) => bar < 0);
  const [baseline, reach] = isSigned ? [top + height / 2, height / 2] : [top + height, height];
  const each = (at.right - at.left) / bars.length;
  const thickness = (each > 2.5 ? each * 0.75 : each).toFixed(2);
  const bar = (place: number): string => {
    const tall = ((bars[place] ?? 0) / 100) * reach;
    return tall === 0
      ? ''
      : `M${(at.right - (place + 1) * each).toFixed(2)} ${baseline}h${thickness}v${(-tall).toFixed(1)}h-${thickness}z`;
  };
  const isMarked = new Set(marked);
  const [activeRight, activeLeft] = [
    at.overviewX(active.first),
    at.overviewX(Math.min(active.first + active.count, scene.columns)),
  ];
  const wraps = motion.kind === 'wrap' && index === 1;
  const style = {
    '--dx': `${wraps ? at.overviewX(motion.lanes) - at.right : 0}px`,
    '--dy': `${-at.stripHeight}px`,
    transformOrigin: `${activeRight}px ${baseline}px`,
  };
  return (
    <g className={`strip ${row.kind}`} data-wraps={wraps}>
      <RowLabel
        text={row.label}
        y={top + height / 2}
        size={Math.min(at.labelSize * 0.85, at.stripHeight * 0.6)}
        at={at}
      />
      {row.kind === 'result' && (
        <rect
          className="active"
          x={activeLeft}
          y={top - 2}
          width={Math.max(activeRight - activeLeft, 2)}
          height={height + 4}
        />
      )}
      <line className="baseline" x1={at.left} x2={at.right} y1={baseline} y2={baseline} />
      <g className="bars" data-whole={active.first === 0} style={style as CSSProperties}>
        <path d={bars.map((_, place) => (isMarked.has(place) ? '' : bar(place))).join('')} />
        <path className="marked" d={marked.map(bar).join('')} />
      </g>
      {threshold != null && (
        <line
          className="threshold"
          x1={at.left}
          x2={at.right}
          y1={baseline - (threshold / 100) * reach}
          y2={baseline - (threshold / 100) * reach}
        />
      )}
    </g>
  );
}

/** Every lane of each row as a bar, and the window on them. */
export function Overview({ scene, take, at, controls, onWindow }: Props): ReactElement {
  const { window, columns, column_noun: noun } = scene;
  const [right, left] = [at.overviewX(window.first), at.overviewX(window.first + window.count)];
  const [bottom, mouth] = [at.overviewBottom, at.headerY - 14 * at.unit];

  function onKey(event: KeyboardEvent): void {
    const moves: Record<string, number> = {
      ArrowLeft: 1,
      ArrowRight: -1,
      ArrowUp: window.count,
      ArrowDown: -window.count,
      Home: -columns,
      End: columns,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    onWindow(movedTo(window, window.first + move, columns));
  }

  return (
    <g className="overview">
      <path className="funnel" d={`M${left} ${bottom}H${right}L${at.right} ${mouth}H${at.left}z`} />
      <g key={take}>
        {scene.rows
          .filter((row) => row.overview)
          .map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: strips are places, and reusing them keeps a seek quick.
            <Strip key={index} row={row} index={index} scene={scene} at={at} />
          ))}
      </g>
      <text className="end" x={at.left} y={bottom + 12 * at.unit} fontSize={12 * at.unit}>
        {noun} {columns - 1}
      </text>
      <rect className="hand" x={at.left} width={at.right - at.left} height={bottom} />
      <rect
        className="window"
        x={left - 1}
        y={1}
        width={right - left + 2}
        height={bottom - 1}
        rx={3}
        role="scrollbar"
        tabIndex={0}
        aria-label="Lanes in view"
        aria-controls={controls}
        aria-orientation="horizontal"
        aria-valuemin={0}
        aria-valuemax={columns - window.count}
        aria-valuenow={window.first}
        onKeyDown={onKey}
      />
    </g>
  );
}
