import { memo, type ReactElement } from 'react';
import type { Door } from '#core';
import type { Progress } from '../engine/engine.ts';
import { CopyButton } from './CopyButton.tsx';
import { DoorLink } from './DoorLink.tsx';
import { ThemeButton } from './ThemeButton.tsx';
import type { Workbench } from './workbench.ts';

interface Props {
  sections: Door[];
  current: string | undefined;
  progress: Progress | undefined;
  workbench: Workbench;
}

export const Header = memo(function Header({ sections, current, progress, workbench }: Props): ReactElement {
  return (
    <header className="header">
      <h1>Lanewise</h1>
      <nav aria-label="Labs">
        {sections.map((door) => (
          <DoorLink key={door.label} door={door} isCurrent={door.label === current} workbench={workbench} />
        ))}
      </nav>
      <span className="working progress">
        <span role="status">{progress?.doing ?? 'Simulating…'}</span>
        {progress && (
          <>
            <progress value={progress.share} aria-label="Progress" />
            <button type="button" onClick={workbench.cancel}>
              Cancel
            </button>
          </>
        )}
      </span>
      <ThemeButton />
      <CopyButton className="primary" label="Share" done="Link copied" text={() => workbench.link()} />
    </header>
  );
});
