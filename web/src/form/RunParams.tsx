import type { ReactElement } from 'react';
import type { State } from '../shell/state.ts';
import type { Workbench } from '../shell/workbench.ts';
import { ParamBar } from './ParamBar.tsx';

/** The form of the run on screen, or of the link that would not open. */
export function RunParams({
  state: { labs, run, failure, brokenLink, drafts },
  workbench,
}: {
  state: State;
  workbench: Workbench;
}): ReactElement | undefined {
  // A link that names no lab has no form.
  const shown = failure?.lab ?? (brokenLink === undefined ? run?.summary.lab : undefined);
  const lab = labs.find(({ name }) => name === shown);
  const fields = brokenLink === undefined ? run?.summary.story.fields : undefined;
  return (
    lab && (
      <ParamBar
        key={lab.name}
        params={lab.params}
        fields={fields}
        drafts={drafts}
        failure={failure}
        workbench={workbench}
      />
    )
  );
}
