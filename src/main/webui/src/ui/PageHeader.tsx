import type { LucideIcon } from "lucide-react";
import { useEffect } from "react";
import type { ReactNode } from "react";

interface PageHeaderProps {
  icon?: LucideIcon;
  /** Picks the icon's colour. */
  hue?: string;
  title: string;
  detail?: ReactNode;
  tabs?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ icon: Icon, hue, title, detail, tabs, children }: PageHeaderProps) {
  useEffect(() => {
    document.title = `${title} · Drover`;
  }, [title]);
  return (
    <header className="page-header">
      {Icon && (
        <span className="emblem" data-hue={hue}>
          <Icon aria-hidden />
        </span>
      )}
      <div className="page-title">
        <h1 title={title}>{title}</h1>
        {detail && <div className="muted">{detail}</div>}
      </div>
      {tabs}
      <div className="actions">{children}</div>
    </header>
  );
}
