import { type ChangeEvent, type KeyboardEvent, type ReactElement, useEffect, useId, useState } from 'react';
import type { Failure, Field, Param } from '#core';
import type { Workbench } from '../shell/workbench.ts';

interface Props {
  param: Param;
  field: Field;
  draft: string | undefined;
  isInvalid: boolean;
  failure: Failure | undefined;
  workbench: Workbench;
}

export function isLong({ kind }: Param): boolean {
  return kind.type === 'polynomials' || kind.type === 'bytes';
}

export function ParamField({ param, field, draft, isInvalid, failure, workbench }: Props): ReactElement {
  const id = useId();
  // While the field has the focus it keeps the user's own spelling, and not the core's.
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    const forget = (): void => setTyped(undefined);
    addEventListener('hashchange', forget);
    return () => removeEventListener('hashchange', forget);
  }, []);
  const { key, kind } = param;
  const value = draft ?? typed ?? field.value;
  const common = { id, name: key, value, 'aria-invalid': isInvalid, 'aria-describedby': `${id}-note` };
  const typing = {
    ...common,
    spellCheck: false,
    autoComplete: 'off',
    autoCapitalize: 'off',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => {
      setTyped(target.value);
      workbench.edit([[key, target.value]], true);
    },
    onBlur: () => {
      setTyped(undefined);
      workbench.endTyping();
    },
    onKeyDown: (event: KeyboardEvent<HTMLElement>) => {
      if (event.key === 'Escape') workbench.discardDrafts();
      if (event.key === 'Escape' || (event.key === 'Enter' && !isLong(param))) event.currentTarget.blur();
    },
  };

  return (
    <div
      className="chip"
      data-derived={field.derived && draft === undefined}
      data-invalid={isInvalid}
      title={param.help}
    >
      <label htmlFor={id}>{param.label}</label>
      {kind.type === 'choice' && (
        <select {...common} onChange={({ target }) => workbench.edit([[key, target.value]])}>
          {!kind.options.some((option) => option.value === value) && (
            <option value={value}>{value || (key === 'preset' ? 'your own' : param.default)}</option>
          )}
          {kind.options
            .filter((option) => field.among?.includes(option.value) ?? true)
            .map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
        </select>
      )}
      {kind.type !== 'choice' && !isLong(param) && (
        <input
          {...typing}
          style={{
            width: `${Math.min(Math.max(value.length, 2), kind.type === 'number' ? 9 : 17) + 0.5}ch`,
          }}
        />
      )}
      {param.stops.length > 0 && (
        <input
          type="range"
          aria-label={`${param.label}, slider`}
          aria-valuetext={value}
          max={param.stops.length - 1}
          value={param.stops.findLastIndex((stop) => stop <= Number(value))}
          onChange={({ target }) => workbench.edit([[key, String(param.stops[target.valueAsNumber])]], true)}
          onBlur={workbench.endTyping}
        />
      )}
      {isLong(param) && <textarea {...typing} rows={2} placeholder={param.default} />}
      {failure ? (
        <div className="complaint" id={`${id}-note`} role="alert">
          <p>
            {failure.key && failure.key !== key && `${failure.key}: `}
            {failure.message}
          </p>
          {failure.fix && (
            <button type="button" onClick={() => failure.fix && workbench.edit(failure.fix.edits)}>
              {failure.fix.label}
            </button>
          )}
          <button type="button" onClick={workbench.discardDrafts}>
            Undo
          </button>
        </div>
      ) : (
        <span hidden id={`${id}-note`}>
          {param.help}
        </span>
      )}
    </div>
  );
}
