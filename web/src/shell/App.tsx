import { type ReactElement, useEffect, useSyncExternalStore } from 'react';
import { ParamBar } from '../form/ParamBar.tsx';
import { Player } from '../player/Player.tsx';
import { Header } from './Header.tsx';
import { Trouble } from './Trouble.tsx';
import type { Workbench } from './workbench.ts';

export function App({ workbench }: { workbench: Workbench }): ReactElement {
  const state = useSyncExternalStore(workbench.subscribe, workbench.snapshot);
  const { labs, run, failure, brokenLink, drafts } = state;
  const lab = labs.find(({ name }) => name === (failure?.lab ?? run?.summary.lab));
  const section = (brokenLink === undefined && run?.summary.story.section) || lab?.title;
  useEffect(() => {
    document.title = section ? `${section} · Lanewise` : 'Lanewise';
  }, [section]);

  return (
    <div className="app" aria-busy={state.busy}>
      <Header
        sections={state.sections}
        current={section}
        progress={state.busy ? state.progress : undefined}
        workbench={workbench}
      />
      {lab && (
        <ParamBar
          key={lab.name}
          params={lab.params}
          fields={brokenLink === undefined ? run?.summary.story.fields : undefined}
          drafts={drafts}
          failure={failure}
          workbench={workbench}
        />
      )}
      <Trouble state={state} workbench={workbench} />
      {run ? (
        <Player run={run} viewpoint={state.viewpoint} playing={state.playing} workbench={workbench} />
      ) : (
        <main className="empty">{state.busy && <p>Starting the simulator…</p>}</main>
      )}
    </div>
  );
}
