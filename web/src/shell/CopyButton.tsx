import { type ReactElement, useEffect, useState } from 'react';

interface Props {
  label: string;
  done: string;
  text: () => string | Promise<string>;
  className?: string;
}

const CONFIRMATION_MS = 2000;

export function CopyButton({ label, done, text, className }: Props): ReactElement {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(await text());
      setCopied(true);
    } catch {
      prompt('This browser keeps its clipboard closed here. Copy by hand:', await text());
    }
  }

  return (
    <span className="copy">
      <button type="button" className={className} onClick={copy}>
        {label}
      </button>
      <span role="status">{copied && done}</span>
    </span>
  );
}
