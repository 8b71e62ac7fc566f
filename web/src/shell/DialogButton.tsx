import { type ReactElement, type ReactNode, Suspense, useState } from 'react';
import { Icon } from './Icon.tsx';

interface Props {
  label: string;
  title: string;
  className?: string;
  children: ReactNode;
}

const show = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** Its contents are drawn only while it is open. */
export function DialogButton({ label, title, className, children }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <dialog
          ref={show}
          className="card about"
          aria-label={title}
          closedby="any"
          onClose={() => setOpen(false)}
        >
          <header>
            <h2>{title}</h2>
            <button
              type="button"
              className="icon"
              aria-label="Close"
              onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
            >
              <Icon name="close" />
            </button>
          </header>
          <Suspense>{children}</Suspense>
        </dialog>
      )}
    </>
  );
}
