import { type ReactElement, useState } from 'react';
import type { Panel } from '#core';
import type { Run } from '../engine/engine.ts';
import { useSize } from '../player/useSize.ts';
import { save } from '../shell/save.ts';
import type { Workbench } from '../shell/workbench.ts';
import { BarChart } from './BarChart.tsx';
import { figureCsv } from './csv.ts';
import { DataTable } from './DataTable.tsx';
import { LineChart } from './LineChart.tsx';
import { useFigure } from './useFigure.ts';

function PanelView({ panel: { title, provenance, body } }: { panel: Panel }): ReactElement {
  const [size, measure] = useSize();
  return (
    <section className="panel" data-kind={body.kind}>
      <h3>
        {title} {provenance !== 'mixed' && <span className="provenance">{provenance}</span>}
      </h3>
      <div className="plot" ref={measure}>
        {body.kind === 'table' && <DataTable table={body} title={title} />}
        {size && body.kind === 'bars' && <BarChart chart={body} title={title} size={size} />}
        {size && body.kind === 'lines' && <LineChart chart={body} title={title} size={size} />}
      </div>
    </section>
  );
}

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
      <div className="narration">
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
            <button
              type="button"
              className="quiet"
              onClick={() => save(`lanewise-${name}.csv`, new Blob([figureCsv(figure)]))}
            >
              Save as CSV
            </button>
          )}
        </div>
        <p>{figure?.caption}</p>
      </div>
      <div className="panels">
        {figure?.panels.map((panel) => (
          <PanelView key={panel.title} panel={panel} />
        ))}
      </div>
    </div>
  );
}
