import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/theme.css';
import './styles/shell.css';
import './styles/form.css';
import './styles/player.css';
import './styles/panels.css';
import './styles/lanes.css';
import './styles/motion.css';
import './styles/diagram.css';
import './styles/figures.css';
import './styles/pair.css';
import { createRoot } from 'react-dom/client';
import { Engine } from './engine/engine.ts';
import { App } from './shell/App.tsx';
import { Workbench } from './shell/workbench.ts';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App workbench={new Workbench(new Engine())} />);
