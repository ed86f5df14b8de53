import { useSyncExternalStore } from "react";
import { ApiError, contact } from "../api/client";
import { Notice } from "./Notice";

interface Toast {
  text: string;
  tone: "info" | "error";
}

const SHOWN_MS = 3000;
const changes = new EventTarget();
let shown: Toast | undefined;

function show(next: Toast | undefined) {
  shown = next;
  changes.dispatchEvent(new Event("change"));
}

/** An error stays until it is dismissed. */
export function toast(text: string, tone: Toast["tone"] = "info") {
  const next = { text, tone };
  show(next);
  if (tone === "info") setTimeout(() => shown === next && show(undefined), SHOWN_MS);
}

export function toastError(error: Error) {
  toast(error.message, "error");
  const own = shown;
  if (error instanceof ApiError && error.status === 0) {
    contact.addEventListener("recovered", () => shown === own && show(undefined), { once: true });
  }
}

function subscribe(listener: () => void) {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function Toasts() {
  const current = useSyncExternalStore(subscribe, () => shown);
  return (
    <div className="toasts" aria-live="polite">
      {current && (
        <Notice
          tone={current.tone}
          onClose={current.tone === "error" ? () => show(undefined) : undefined}
        >
          {current.text}
        </Notice>
      )}
    </div>
  );
}
