import { onKeys } from "./keys";

export interface Tab {
  id: string;
  label: string;
  badge?: string | number | false;
  isAlarming?: boolean;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  current: string | undefined;
  onChoose: (id: string) => void;
}

export function Tabs({ label, tabs, current, onChoose }: TabsProps) {
  const position = Math.max(
    0,
    tabs.findIndex((tab) => tab.id === current),
  );
  function step(list: HTMLElement, by: number) {
    const next = (position + by + tabs.length) % tabs.length;
    (list.children[next] as HTMLElement).focus();
    onChoose(tabs[next]?.id ?? "");
  }
  return (
    <div
      role="tablist"
      className="tabs"
      aria-label={label}
      onKeyDown={(event) =>
        onKeys({
          ArrowRight: () => step(event.currentTarget, 1),
          ArrowLeft: () => step(event.currentTarget, -1),
        })(event)
      }
    >
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-selected={tab.id === current}
          tabIndex={index === position ? 0 : -1}
          onClick={() => onChoose(tab.id)}
        >
          {tab.label}
          {!!tab.badge && (
            <span className={tab.isAlarming ? "badge bad" : "badge"}>{tab.badge}</span>
          )}
        </button>
      ))}
    </div>
  );
}
