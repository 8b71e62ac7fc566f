import type { ReactElement } from 'react';
import type { Panel } from '#core';
import { useSize } from '../player/useSize.ts';
import { BarChart } from './BarChart.tsx';
import { DataTable } from './DataTable.tsx';
import { LineChart } from './LineChart.tsx';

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

export default function Panels({ panels }: { panels: Panel[] }): ReactElement {
  return (
    <div className="panels">
      {panels.map((panel) => (
        <PanelView key={panel.title} panel={panel} />
      ))}
    </div>
  );
}
