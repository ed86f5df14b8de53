import { CircleAlert, Info, TriangleAlert, X } from "lucide-react";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/client";
import { Button, IconButton } from "./Button";

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info };

interface NoticeProps {
  tone: keyof typeof ICONS;
  title?: string;
  action?: ReactNode;
  onClose?: () => void;
  children: ReactNode;
}

export function Notice({ tone, title, action, onClose, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>
        {title && <b>{title}. </b>}
        {children}
      </div>
      {action}
      {onClose && <IconButton icon={X} label="Dismiss" onClick={onClose} />}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  if (!error) return null;
  const problems = error instanceof ApiError ? error.problems : [];
  return (
    <Notice tone="error" action={retry && <Button onClick={() => retry()}>Try again</Button>}>
      {problems.length === 0
        ? error.message
        : problems.map(({ path, message }, index) => (
            <div key={index}>
              {path && <code>{path}</code>} {message}
            </div>
          ))}
    </Notice>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <h3>{title}</h3>
      {children}
    </div>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** What was read stays in view when reading it again fails. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  return (
    <>
      <Failure error={query.error} retry={query.refetch} />
      {query.data !== undefined
        ? children(query.data)
        : !query.error && <div className="loading" role="status" aria-label="Loading" />}
    </>
  );
}
