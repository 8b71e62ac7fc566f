import { csvFormatRows, groups, sum } from 'd3';
import type { Figure, Lines, Panel } from '#core';

/** Charts on one x axis make one table, with a column for each series. */
function lineRows(charts: Lines[]): string[][] {
  // A scatter may have several points at one x, so it gets a row for each.
  const all = charts.flatMap(({ series }) => series);
  if (all.some(({ points }) => new Map(points).size < points.length))
    return [
      ['series', charts[0]?.x.label ?? '', charts[0]?.y.label ?? ''],
      ...all.flatMap(({ label, points }) => points.map((point) => [label, ...point.map(String)])),
    ];
  const columns = charts.flatMap(({ y, series }) =>
    series.map(({ label, points }) => ({
      name: label ? `${label} (${y.label})` : y.label,
      values: new Map(points),
    })),
  );
  const xs = [...new Set(columns.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);
  return [
    [charts[0]?.x.label ?? '', ...columns.map(({ name }) => name)],
    ...xs.map((x) => [x, ...columns.map(({ values }) => values.get(x) ?? '')].map(String)),
  ];
}

function rowsOf(panels: Panel[]): string[][] {
  const lines = panels.flatMap(({ body }) => (body.kind === 'lines' ? [body] : []));
  if (lines.length > 0) return lineRows(lines);
  return panels.flatMap(({ title, body }, index) => {
    if (body.kind === 'table') return [body.columns, ...body.rows.map(({ cells }) => cells)];
    const bars = body.kind === 'bars' ? body.bars : [];
    const rows = bars.flatMap(({ label, shares, text }) =>
      shares.length > 0
        ? [
            ...shares
              .filter((share) => share.label)
              .map((share) => [title, label, share.label, String(share.value), '']),
            [title, label, 'total', String(+sum(shares, ({ value }) => value).toFixed(2)), text],
          ]
        : [[title, label, '', '', text]],
    );
    return index === 0 ? [['chart', 'bar', 'part', 'value', 'note'], ...rows] : rows;
  });
}

/** Panels share a table where they can. */
export function figureTables({ panels }: Figure): string[][][] {
  const tables = groups(panels, ({ title, body }) =>
    body.kind === 'bars' ? '' : body.kind === 'lines' ? body.x.label : title,
  );
  return tables.map(([, alike]) => rowsOf(alike));
}

export function figureCsv(figure: Figure): string {
  return `${figureTables(figure)
    .map((rows) => csvFormatRows(rows))
    .join('\n\n')}\n`;
}
