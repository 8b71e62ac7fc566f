import { type ReactElement, useEffect } from 'react';
import { Player } from '../player/Player.tsx';
import type { State } from '../shell/state.ts';
import { Trouble } from '../shell/Trouble.tsx';
import type { Workbench } from '../shell/workbench.ts';
import { Screen } from './Screen.tsx';

/** The messages are listed in docs/speakers.md. They hold nothing that the parent page did not put in. */
const tell = (message: object): void => parent.postMessage({ lanewise: 1, ...message }, '*');

function tellState(workbench: Workbench): void {
  const { run, viewpoint, playing } = workbench.snapshot();
  if (run)
    tell({ type: 'state', link: run.summary.link, step: viewpoint.step, steps: run.summary.steps, playing });
}

function obey({ type, link, step }: Record<string, unknown>, workbench: Workbench): void {
  const { viewpoint, playing } = workbench.snapshot();
  if (type === 'load' && typeof link === 'string') workbench.visit(link);
  else if (type === 'seek' && typeof step === 'number' && Number.isInteger(step)) workbench.seek(step);
  else if (type === 'next' || type === 'back') workbench.seek(viewpoint.step + (type === 'next' ? 1 : -1));
  else if (type === 'play' || type === 'pause') playing === (type === 'play') || workbench.togglePlaying();
  else if (type === 'state') tellState(workbench);
  else
    tell({
      type: 'error',
      message:
        'The message is not one of load with a link, seek with a step, next, back, play, pause and state.',
    });
}

export default function Embed({ state, workbench }: { state: State; workbench: Workbench }): ReactElement {
  const { run, viewpoint, playing, failure } = state;
  useEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      if (source === parent && parent !== window && data?.lanewise === 1) obey(data, workbench);
    }
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, [workbench]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what the message reports.
  useEffect(() => tellState(workbench), [run, viewpoint.step, playing, workbench]);
  useEffect(() => failure && tell({ type: 'error', key: failure.key, message: failure.message }), [failure]);
  return (
    <Screen>
      <header className="kicker embedded">
        <h1>
          <a href={workbench.link()} target="_blank" rel="noreferrer">
            Open in Lanewise
          </a>
        </h1>
      </header>
      <Trouble state={state} workbench={workbench} />
      {run && <Player run={run} viewpoint={viewpoint} playing={playing} workbench={workbench} />}
    </Screen>
  );
}
