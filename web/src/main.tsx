import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/theme.css';
import './styles/shell.css';
import './styles/form.css';
import './styles/player.css';
import './styles/transport.css';
import './styles/panels.css';
import './styles/lanes.css';
import './styles/motion.css';
import './styles/diagram.css';
import './styles/figures.css';
import './styles/pair.css';
import './styles/phone.css';
import { createRoot } from 'react-dom/client';
import { Engine } from './engine/engine.ts';
import { App } from './shell/App.tsx';
import { Workbench } from './shell/workbench.ts';

const root = document.getElementById('root');
const workbench = new Workbench(new Engine());
if (root) createRoot(root).render(<App workbench={workbench} />);

/** The rest of the site is fetched only once the first picture has had the network to itself. */
const OFFLINE_COPY_DELAY_MS = 1000;
if (import.meta.env.MODE === 'production') {
  workbench.loaded.then(
    () =>
      setTimeout(
        () => navigator.serviceWorker?.register('service-worker.js').catch(() => {}),
        OFFLINE_COPY_DELAY_MS,
      ),
    () => {},
  );
}
