import { memo, type ReactElement } from 'react';
import type { Door } from '#core';
import { CopyButton } from './CopyButton.tsx';
import { DoorLink } from './DoorLink.tsx';
import { ThemeButton } from './ThemeButton.tsx';
import type { Workbench } from './workbench.ts';

interface Props {
  sections: Door[];
  current: string | undefined;
  workbench: Workbench;
}

export const Header = memo(function Header({ sections, current, workbench }: Props): ReactElement {
  return (
    <header className="header">
      <h1>Lanewise</h1>
      <nav aria-label="Labs">
        {sections.map((door) => (
          <DoorLink key={door.label} door={door} isCurrent={door.label === current} workbench={workbench} />
        ))}
      </nav>
      <span className="working" role="status">
        Simulating…
      </span>
      <ThemeButton />
      <CopyButton className="primary" label="Share" done="Link copied" text={() => workbench.link()} />
    </header>
  );
});
