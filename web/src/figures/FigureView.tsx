import { type ReactElement, useState } from 'react';
import type { Run } from '../engine/engine.ts';
import { withTerms } from '../player/Terms.tsx';
import { tableOf } from '../player/values.ts';
import { DialogButton } from '../shell/DialogButton.tsx';
import { save } from '../shell/save.ts';
import type { Workbench } from '../shell/workbench.ts';
import { figureCsv, figureTables } from './csv.ts';
import { DataTable } from './DataTable.tsx';
import Panels from './Panels.tsx';
import { useFigure } from './useFigure.ts';

interface Props {
  run: Run;
  name: string;
  workbench: Workbench;
}

export default function FigureView({ run, name, workbench }: Props): ReactElement {
  const [stoppedRun, setStoppedRun] = useState<Run>();
  const isStopped = stoppedRun === run;
  const { figure, link, isCurrent } = useFigure(run, name, isStopped, workbench.crashed);
  const progress = figure?.progress;
  return (
    <div className="figure" data-link={link} data-figure={isCurrent && !progress ? name : undefined}>
      <div className="narration" aria-live={progress ? 'off' : 'polite'}>
        <div className="heading">
          <h2>{figure?.headline ?? 'Simulating…'}</h2>
          {progress && (
            <span className="progress">
              <progress value={progress[0]} max={progress[1]} aria-label="Progress" />
              <button type="button" onClick={() => setStoppedRun(isStopped ? undefined : run)}>
                {isStopped ? 'Go on' : 'Cancel'}
              </button>
            </span>
          )}
          {figure && !progress && (
            <span className="uses">
              <DialogButton className="quiet" label="Table" title="The values in this figure">
                {figureTables(figure).map((rows) => (
                  <DataTable
                    key={rows.slice(0, 2).join()}
                    table={tableOf(rows)}
                    title={rows[0]?.join() ?? ''}
                  />
                ))}
              </DialogButton>{' '}
              <button
                type="button"
                className="quiet"
                onClick={() => save(`lanewise-${name}.csv`, new Blob([figureCsv(figure)]))}
              >
                Save as CSV
              </button>
            </span>
          )}
        </div>
        <p>{withTerms(figure?.caption ?? '')}</p>
      </div>
      <Panels panels={figure?.panels ?? []} />
    </div>
  );
}
