import { scaleLinear } from 'd3';
import type { MouseEvent, ReactElement } from 'react';
import type { Track } from '#core';
import { grouped } from '../player/format.ts';
import { phaseColour } from '../player/phases.ts';
import { type Box, Label } from './marks.tsx';

interface Props extends Box {
  tracks: Track[];
  cycles: number;
  step: number;
  onSeek: (step: number) => void;
}

/** When each unit is busy: one row for each, on a clock. The cycles are written above the box. */
export function Tracks({ tracks, cycles, step, onSeek, x, y, width, height }: Props): ReactElement {
  const clockX = scaleLinear([0, cycles], [x, x + width]);
  const pitch = height / tracks.length;
  const gap = Math.min(5, pitch * 0.15);
  const current = tracks.flatMap(({ stints }) => stints).filter((stint) => stint.step === step);
  const now = Math.max(0, ...current.map(({ start, cycles }) => start + cycles));
  function seek({ target }: MouseEvent): void {
    if (target instanceof SVGElement && target.dataset.step) onSeek(Number(target.dataset.step));
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for the pointer; the listing seeks by keyboard.
    <g className="tracks" onClick={seek}>
      {clockX
        .ticks(4)
        .filter(Number.isInteger)
        .map((tick) => (
          <Label
            key={tick}
            x={clockX(tick)}
            y={y - 7}
            anchor={tick === 0 ? 'start' : clockX(tick) > x + width - 20 ? 'end' : 'middle'}
            size={11}
          >
            {tick === 0 ? 'cycle 0' : grouped(tick)}
          </Label>
        ))}
      {tracks.map(({ title, stints }, row) => (
        <g key={title}>
          <rect className="rail" x={x} y={y + row * pitch + gap} width={width} height={pitch - 2 * gap} />
          {stints.map((stint) => (
            <rect
              key={stint.start}
              className="stint"
              data-step={stint.step}
              data-when={stint.step === step ? 'now' : stint.step < step ? 'past' : 'ahead'}
              style={phaseColour(stint.phase)}
              x={clockX(stint.start)}
              y={y + row * pitch + gap}
              width={Math.max(2, clockX(stint.cycles) - x - 0.8)}
              height={pitch - 2 * gap}
            />
          ))}
        </g>
      ))}
      {now > 0 && <path className="now" d={`M${clockX(now)} ${y}v${height}`} />}
    </g>
  );
}
