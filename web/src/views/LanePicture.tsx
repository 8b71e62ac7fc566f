import { memo, type ReactElement } from 'react';
import type { Digits, LaneScene, LaneWindow } from '#core';
import type { Size } from '../player/useSize.ts';
import { Annotations, ColumnNames } from './Annotations.tsx';
import { geometry } from './geometry.ts';
import { LaneRow } from './LaneRow.tsx';
import { Overview } from './Overview.tsx';
import { usePanZoom } from './usePanZoom.ts';

export interface CellAt {
  row: string;
  lane: number;
}

interface Props {
  scene: LaneScene;
  step: number;
  digits: Digits;
  animates: boolean;
  size: Size;
  picked: CellAt | undefined;
  onPick: (cell: CellAt) => void;
  onWindow: (window: LaneWindow) => void;
}

/** One renderer for toy and full size: an overview of all lanes where they do not fit, and a window on a few. */
export const LanePicture = memo(function LanePicture({
  scene,
  step,
  digits,
  animates,
  size,
  picked,
  onPick,
  onWindow,
}: Props): ReactElement {
  const at = geometry(scene, size);
  const panZoom = usePanZoom(scene, at, onWindow);
  const hasOverview = scene.window.count < scene.columns;
  return (
    <svg
      className="lanes"
      width={size.width}
      height={size.height}
      {...panZoom}
      aria-label="Registers"
      data-motion={animates ? scene.motion.kind : 'still'}
      data-pans={hasOverview}
    >
      <defs>
        <pattern id="hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="8" height="8" className="hatch-ground" />
          <rect width="2.5" height="8" className="hatch-line" />
        </pattern>
        <clipPath id="lanes-in-view">
          <rect x={at.left - 3} y={-size.height} width={at.right - at.left + 6} height={2 * size.height} />
        </clipPath>
      </defs>
      {hasOverview && <Overview scene={scene} step={step} at={at} onWindow={onWindow} />}
      <ColumnNames scene={scene} at={at} />
      {scene.rows.map((row, index) => (
        <LaneRow
          key={row.id}
          scene={scene}
          index={index}
          step={step}
          digits={digits}
          at={at}
          pickedLane={picked?.row === row.id ? picked.lane : undefined}
          onPick={(lane) => onPick({ row: row.id, lane })}
        />
      ))}
      <Annotations key={step} scene={scene} at={at} showsDecimal={digits === 'decimal'} />
    </svg>
  );
});
