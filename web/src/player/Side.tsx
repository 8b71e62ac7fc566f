import type { ComponentProps, ReactElement, ReactNode } from 'react';
import type { Run } from '../engine/engine.ts';
import type { Workbench } from '../shell/workbench.ts';
import { HistoryPanel } from './HistoryPanel.tsx';
import { Listing } from './Listing.tsx';
import { Tallies } from './Tallies.tsx';
import type { Shown } from './useFrame.ts';

interface Props {
  run: Run;
  shown: Shown | undefined;
  pick: ComponentProps<typeof HistoryPanel>['pick'] | undefined;
  onUnpick: () => void;
  workbench: Workbench;
  /** Stands above the tallies. */
  children: ReactNode;
}

/** The tallies, over the program or a lane's history. */
export function Side({ run, shown, pick, onUnpick, workbench, children }: Props): ReactElement {
  const { run: shownRun = run, frame } = shown ?? {};
  const { story } = shownRun.summary;
  return (
    <aside className="side" data-history={pick !== undefined}>
      {children}
      <Tallies run={shownRun} frame={frame} workbench={workbench} />
      {pick && shown ? (
        <HistoryPanel
          run={run}
          pick={pick}
          digits={shown.view.digits}
          step={shown.frame.step}
          onSeek={workbench.seek}
          onClose={onUnpick}
        />
      ) : (
        frame &&
        !story.desk && (
          <Listing
            lines={frame.listing}
            step={frame.step}
            editable={story.editable}
            onSeek={workbench.seek}
          />
        )
      )}
    </aside>
  );
}
