import { memo, type ReactElement } from 'react';
import type { Digits, Frame, Summary } from '#core';
import type { Workbench } from '../shell/workbench.ts';
import { MOST_LANES_IN_VIEW, zoomed } from '../views/window.ts';

interface Props {
  frame: Frame;
  summary: Summary;
  digits: Digits;
  /** The user has moved the window, so it no longer follows the steps. */
  isPinned: boolean;
  workbench: Workbench;
}

const DIGITS: Digits[] = ['hex', 'decimal', 'binary'];

export const ViewTools = memo(function ViewTools({
  frame,
  summary,
  digits,
  isPinned,
  workbench,
}: Props): ReactElement {
  const { window, columns } = frame.scene;
  const zoom = (factor: number): void => workbench.look({ window: zoomed(window, factor, 0.5, columns) });
  const hasEnded = frame.step === summary.steps;
  return (
    <div className="tools">
      {hasEnded ? (
        <p className="verdict" data-correct={summary.correct}>
          {summary.correct
            ? 'The result agrees with plain arithmetic.'
            : 'The result differs from plain arithmetic.'}
        </p>
      ) : (
        <p>
          {window.count < columns && 'Drag to pan, scroll to zoom. '}Click a lane to see where its value came
          from.
        </p>
      )}
      {isPinned && (
        <button type="button" onClick={() => workbench.look({ window: undefined })}>
          Follow the steps
        </button>
      )}
      <fieldset className="segmented" aria-label="Zoom">
        <button
          type="button"
          aria-label="Zoom out"
          disabled={window.count >= Math.min(columns, MOST_LANES_IN_VIEW)}
          onClick={() => zoom(1.5)}
        >
          −
        </button>
        <button type="button" aria-label="Zoom in" disabled={window.count <= 1} onClick={() => zoom(1 / 1.5)}>
          +
        </button>
      </fieldset>
      <fieldset className="segmented" aria-label="Show digits as">
        {DIGITS.map((choice) => (
          <button
            key={choice}
            type="button"
            aria-pressed={choice === digits}
            onClick={() => workbench.look({ digits: choice })}
          >
            {choice}
          </button>
        ))}
      </fieldset>
    </div>
  );
});
