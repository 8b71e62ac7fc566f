import { memo, type ReactElement, useState } from 'react';
import type { Failure, Field, Param } from '#core';
import type { Edit } from '../engine/engine.ts';
import type { Workbench } from '../shell/workbench.ts';
import { isLong, ParamField } from './ParamField.tsx';

interface Props {
  params: Param[];
  /** Absent while the link is broken: every parameter is then offered, as the link gave it. */
  fields: Field[] | undefined;
  drafts: Edit[];
  failure: Failure | undefined;
  workbench: Workbench;
}

export const ParamBar = memo(function ParamBar(props: Props): ReactElement {
  const { params, fields, drafts, failure, workbench } = props;
  const [expanded, setExpanded] = useState(false);
  // The message goes where the user is looking, even when it is another key that no longer fits.
  const troubledKey = failure && (drafts.at(-1)?.[0] ?? failure.key);
  const isOpen =
    expanded || (!fields && params.some(({ key, prominent }) => key === failure?.key && !prominent));

  function field(param: Param): ReactElement | undefined {
    const { key } = param;
    const given = { key, value: failure?.given.find(([known]) => known === key)?.[1] ?? '', derived: false };
    const current = fields ? fields.find((known) => known.key === key) : given;
    return (
      current && (
        <ParamField
          key={key}
          param={param}
          field={current}
          draft={drafts.find(([known]) => known === key)?.[1]}
          isInvalid={key === troubledKey}
          failure={fields && key === troubledKey ? failure : undefined}
          workbench={workbench}
        />
      )
    );
  }

  const others = params.filter(({ prominent }) => !prominent);

  return (
    <form className="params" aria-label="Parameters" onSubmit={(event) => event.preventDefault()}>
      <div className="chips">
        {params.filter(({ prominent }) => prominent).map(field)}
        <button type="button" className="more" aria-expanded={isOpen} onClick={() => setExpanded(!isOpen)}>
          {isOpen ? 'Fewer parameters' : 'More parameters'}
        </button>
      </div>
      {isOpen && <div className="chips long">{others.filter(isLong).map(field)}</div>}
      {isOpen && <div className="chips">{others.filter((param) => !isLong(param)).map(field)}</div>}
    </form>
  );
});
