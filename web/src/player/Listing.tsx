import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Line } from '#core';
import { grouped } from './format.ts';
import { phaseColour } from './phases.ts';

interface Props {
  lines: Line[];
  step: number;
  onSeek: (step: number) => void;
}

export function Listing({ lines, step, onSeek }: Props): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  const position = lines.findIndex((line) => line.step === step);
  useLayoutEffect(() => {
    const { current } = list;
    if (!current) return;
    const lineHeight = current.firstElementChild?.clientHeight ?? 0;
    const linesAbove = Math.floor((current.clientHeight / lineHeight) * 0.4);
    current.scrollTop = (position - linesAbove) * lineHeight;
  });

  return (
    <section className="card listing" aria-label="Program">
      <header>
        <h3>Program</h3>
        <span className="footnote">cycles</span>
      </header>
      <ol ref={list}>
        {lines.map((line) => (
          <li key={line.step} style={phaseColour(line.phase)}>
            <button
              type="button"
              tabIndex={line.step === Math.max(step, 1) ? 0 : -1}
              aria-current={line.step === step ? 'step' : undefined}
              data-ahead={line.step > step}
              onClick={() => onSeek(line.step)}
            >
              <b>{line.op}</b>
              <span>{line.operands}</span>
              {grouped(line.cycles)}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
