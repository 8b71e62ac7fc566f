import { type ReactElement, useLayoutEffect, useState } from 'react';
import { Icon } from './Icon.tsx';

const STORAGE_KEY = 'lanewise.theme';

/** Storage may be forbidden; the choice then lasts only for the visit. */
function remembered<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function ThemeButton(): ReactElement {
  const [chosen, setChosen] = useState(() => remembered((storage) => storage.getItem(STORAGE_KEY)));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  const isDark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const other = isDark ? 'light' : 'dark';
  function change(): void {
    setChosen(other);
    remembered((storage) => storage.setItem(STORAGE_KEY, other));
  }
  return (
    <button
      type="button"
      className="icon"
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
      onClick={change}
    >
      <Icon name="theme" />
    </button>
  );
}
