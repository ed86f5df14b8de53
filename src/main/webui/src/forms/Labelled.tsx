import { useId, useState } from "react";
import type { ReactNode } from "react";
import type { Problem } from "../api/types";
import { classes } from "../ui/format";

export function ProblemLines({
  problems,
  id,
}: {
  problems: Pick<Problem, "message">[];
  id?: string;
}) {
  if (problems.length === 0) return null;
  return (
    <div id={id} className="problem" aria-live="polite">
      {problems.map(({ message }, index) => (
        <p key={index}>{message}</p>
      ))}
    </div>
  );
}

/** Descriptions mark keys and values with backticks. */
export function Hint({ text, id }: { text: string | undefined; id?: string }) {
  if (!text) return null;
  return (
    <p id={id} className="hint">
      {text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </p>
  );
}

export interface ControlProps {
  id?: string;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

interface LabelledProps {
  label: string;
  hint?: string;
  problems?: Pick<Problem, "message">[];
  isRequired?: boolean;
  isCheckbox?: boolean;
  children: (control: ControlProps) => ReactNode;
}

export function Labelled({
  label,
  hint,
  problems = [],
  isRequired,
  isCheckbox,
  children,
}: LabelledProps) {
  const id = useId();
  return (
    <div
      className={classes("labelled", isCheckbox && "checkbox", problems.length > 0 && "invalid")}
    >
      <label htmlFor={id} className={classes("label", isRequired && "required")}>
        {label}
      </label>
      {children({
        id,
        "aria-invalid": problems.length > 0,
        "aria-describedby": `${id}-problem ${id}-hint`,
      })}
      <ProblemLines id={`${id}-problem`} problems={problems} />
      <Hint id={`${id}-hint`} text={hint} />
    </div>
  );
}

interface SectionProps {
  title: string;
  isOpen?: boolean;
  problemCount?: number;
  children: ReactNode;
}

export function Section({ title, isOpen = true, problemCount = 0, children }: SectionProps) {
  // Once it is shown, only its reader opens and closes it.
  const [startsOpen] = useState(isOpen);
  return (
    <details className="section" open={startsOpen} aria-label={title}>
      <summary>
        {title}
        {problemCount > 0 && <span className="badge bad">{problemCount}</span>}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
