import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef } from "react";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { Button, IconButton } from "./Button";
import { classes } from "./format";
import { Failure } from "./Notice";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** What Enter in a text box does. */
  onSubmit?: () => void;
  actions?: ReactNode;
  size?: "wide" | "medium";
  children: ReactNode;
}

/** Modal for as long as it is rendered. The focus starts at `data-autofocus`, else in the body. */
export function Dialog({ title, onClose, onSubmit, actions, size, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    const first =
      element?.querySelector<HTMLElement>("[data-autofocus]") ??
      element?.querySelector<HTMLElement>(
        ".dialog-body :is(input, select, textarea):enabled:not([hidden])",
      );
    first?.focus();
    return () => {
      element?.close();
      // React restores the focus that it found, after this has run.
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus());
    };
  }, []);

  /** A text that was refused would be lost without a word. */
  function unlessRefused(action: (() => void) | undefined) {
    const refused = dialog.current?.querySelector<HTMLElement>("[data-refused]");
    if (refused) refused.focus();
    else action?.();
  }

  return createPortal(
    <dialog
      ref={dialog}
      className={classes("dialog", size)}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input that is left without a choice sends the same event.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          unlessRefused(onSubmit);
        }}
      >
        <header>
          <h2 id={titleId}>{title}</h2>
          <IconButton icon={X} label="Close" keys="Esc" onClick={onClose} />
        </header>
        <div className="dialog-body">{children}</div>
        <footer>
          {actions ?? (
            <Button tone="primary" onClick={() => unlessRefused(onClose)}>
              {" "}
              Done
            </Button>
          )}
        </footer>
      </form>
    </dialog>,
    document.body,
  );
}

interface ConfirmProps {
  title: string;
  action: string;
  mutation: { mutate: () => void; isPending?: boolean; error?: Error | null };
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({ title, action, mutation, onClose, children }: ConfirmProps) {
  return (
    <Dialog
      title={title}
      onClose={onClose}
      actions={
        <>
          <Button data-autofocus onClick={onClose}>
            Cancel
          </Button>
          <Button tone="danger" disabled={mutation.isPending} onClick={() => mutation.mutate()}>
            {action}
          </Button>
        </>
      }
    >
      <p>{children}</p>
      <Failure error={mutation.error ?? null} />
    </Dialog>
  );
}
