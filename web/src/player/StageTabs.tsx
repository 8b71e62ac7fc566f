import { memo, type ReactElement } from 'react';
import type { Summary } from '#core';
import { DoorLink } from '../shell/DoorLink.tsx';
import type { Workbench } from '../shell/workbench.ts';

interface Props {
  summary: Summary;
  figure: string | undefined;
  workbench: Workbench;
}

/** The section's other pictures, and this run's figures. */
export const StageTabs = memo(function StageTabs({ summary, figure, workbench }: Props): ReactElement | null {
  const { tabs, story } = summary;
  if (tabs.length + story.doors.length === 0) return null;
  const steps = summary.steps > 0 ? [{ name: undefined, title: 'Steps' }] : [];
  return (
    <div className="stage-tabs">
      {story.doors.length > 0 && (
        <nav aria-label="Pictures">
          {story.doors.map((door) => (
            <DoorLink key={door.label} door={door} isCurrent={door.is_current} workbench={workbench} />
          ))}
        </nav>
      )}
      {tabs.length > 0 && (
        <fieldset className="segmented" aria-label="Figures">
          {[...steps, ...tabs].map(({ name, title }) => (
            <button
              key={title}
              type="button"
              aria-pressed={name === figure}
              onClick={() => workbench.look({ figure: name }, false)}
            >
              {title}
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
});
