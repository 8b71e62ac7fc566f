import { lazy, type ReactElement } from 'react';
import type { Door } from '#core';
import type { Workbench } from '../shell/workbench.ts';
import { type CellAt, LanePicture } from '../views/LanePicture.tsx';
import type { Shown } from './useFrame.ts';
import type { Size } from './useSize.ts';

const MacPicture = lazy(() => import('../labs/saber/MacPicture.tsx'));
const CoprocessorPicture = lazy(() => import('../labs/saber/CoprocessorPicture.tsx'));
const ChannelPicture = lazy(() => import('../labs/rns/ChannelPicture.tsx'));
const LadderPicture = lazy(() => import('../labs/rns/LadderPicture.tsx'));

export interface SceneProps<S> {
  scene: S;
  step: number;
  /** The step that is being animated; a new one restarts the motion. */
  take: number | undefined;
  size: Size;
  doors: Door[];
  workbench: Workbench;
}

interface Props {
  shown: Shown;
  size: Size;
  picked: CellAt | undefined;
  onPick: (cell: CellAt) => void;
  workbench: Workbench;
}

export function Picture({ shown, size, picked, onPick, workbench }: Props): ReactElement {
  const { scene, step, doors } = shown.frame;
  const common = { step, take: shown.animates ? step : undefined, size, doors, workbench };
  switch (scene.kind) {
    case 'lanes':
      return (
        <LanePicture
          {...{ scene, step, size, picked, onPick }}
          digits={shown.view.digits}
          animates={shown.animates}
          onWindow={workbench.lookAt}
        />
      );
    case 'mac':
      return <MacPicture scene={scene} {...common} />;
    case 'coprocessor':
      return <CoprocessorPicture scene={scene} {...common} />;
    case 'channels':
      return <ChannelPicture scene={scene} {...common} />;
    case 'ladder':
      return <LadderPicture scene={scene} {...common} />;
  }
}
