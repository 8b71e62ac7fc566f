import { type ReactElement, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { Icon } from './Icon.tsx';

const STORAGE_KEY = 'lanewise.theme';
const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)');

function watchSystem(onChange: () => void): () => void {
  SYSTEM_IS_DARK.addEventListener('change', onChange);
  return () => SYSTEM_IS_DARK.removeEventListener('change', onChange);
}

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

  const systemIsDark = useSyncExternalStore(watchSystem, () => SYSTEM_IS_DARK.matches);
  const isDark = chosen ? chosen === 'dark' : systemIsDark;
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
