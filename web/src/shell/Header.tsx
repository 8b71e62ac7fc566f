import { memo, type ReactElement } from 'react';
import type { Lab } from '#core';
import { CopyButton } from './CopyButton.tsx';
import { ThemeButton } from './ThemeButton.tsx';
import type { Workbench } from './workbench.ts';

interface Props {
  labs: Lab[];
  current: string | undefined;
  workbench: Workbench;
}

export const Header = memo(function Header({ labs, current, workbench }: Props): ReactElement {
  return (
    <header className="header">
      <h1>Lanewise</h1>
      <nav aria-label="Labs">
        {labs.map(({ name, title }) => (
          <a key={name} href={`#/${name}`} aria-current={name === current ? 'page' : undefined}>
            {title}
          </a>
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
