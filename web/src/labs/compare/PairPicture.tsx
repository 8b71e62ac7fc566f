import type { ReactElement } from 'react';
import type { Runner } from '#core';
import { Picture, type SceneProps } from '../../player/Picture.tsx';
import { phaseColour } from '../../player/phases.ts';
import { useSize } from '../../player/useSize.ts';
import type { Workbench } from '../../shell/workbench.ts';
import MapPicture from '../../views/MapPicture.tsx';

function Side({
  runner: { title, link, standing, shares, frame },
  workbench,
}: {
  runner: Runner;
  workbench: Workbench;
}): ReactElement {
  const [size, measure] = useSize();
  const map = frame?.scene.kind === 'lanes' && frame.scene.map;
  return (
    <section className="runner" aria-label={title} style={phaseColour(frame?.phase)}>
      <header>
        {frame ? <a href={`#/${link}`}>{title}</a> : <strong>{title}</strong>}
        <span>{standing}</span>
      </header>
      <div className="course" style={{ width: `${100 * shares[1]}%` }}>
        <i style={{ width: `${(100 * shares[0]) / (shares[1] || 1)}%` }} />
      </div>
      <h3>{frame?.headline}</h3>
      <div className="picture" ref={measure} inert>
        {size &&
          frame &&
          (map ? (
            <MapPicture map={map} take={undefined} size={size} />
          ) : (
            <Picture frame={frame} digits="decimal" animates={false} size={size} workbench={workbench} />
          ))}
      </div>
    </section>
  );
}

export default function PairPicture({
  scene: {
    sides: [left, right],
  },
  workbench,
}: SceneProps<{ sides: Runner[] }>): ReactElement {
  return (
    <div className="pair">
      {left && <Side runner={left} workbench={workbench} />}
      {right && <Side runner={right} workbench={workbench} />}
    </div>
  );
}
