import type { KeyboardEvent as ReactKeyboardEvent } from "react";

/** Whether a key belongs to a text box, which has its own undo and its own Delete. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("textarea, input:not([type=checkbox])"))
  );
}

/** Runs the action of a key, named as `Ctrl+a` or `ArrowDown`, in place of the browser's own. */
export function onKeys(actions: Record<string, (() => unknown) | undefined | false>) {
  return (event: ReactKeyboardEvent) => {
    const control = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
    const action =
      actions[
        `${control}${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`
      ];
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };
}

export const clamp = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));
