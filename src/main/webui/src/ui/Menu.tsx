import type { LucideIcon } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "./Button";
import type { ButtonProps } from "./Button";
import { onKeys } from "./keys";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  hint?: string;
  disabled?: boolean;
  run: () => void;
}

export interface Point {
  x: number;
  y: number;
}

const MARGIN = 8;

export function Menu({
  at,
  items,
  onClose,
}: {
  at: Point;
  items: MenuItem[];
  onClose: () => void;
}) {
  const menu = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement);
  const buttons = () => [...(menu.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  useLayoutEffect(() => {
    const element = menu.current;
    if (!element) return;
    element.showPopover();
    element.style.left = `${Math.min(at.x, innerWidth - element.offsetWidth - MARGIN)}px`;
    element.style.top = `${Math.min(at.y, innerHeight - element.offsetHeight - MARGIN)}px`;
    (buttons()[0] ?? element).focus();
  }, [at]);

  function close() {
    if (opener instanceof HTMLElement) opener.focus();
    onClose();
  }
  function step(by: number) {
    const all = buttons();
    all.at((all.indexOf(document.activeElement as HTMLElement) + by) % all.length)?.focus();
  }

  return (
    <div
      ref={menu}
      role="menu"
      className="menu"
      popover="manual"
      tabIndex={-1}
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || onClose()}
      onKeyDown={onKeys({
        ArrowDown: () => step(1),
        ArrowUp: () => step(-1),
        Escape: close,
        Tab: close,
      })}
    >
      {items.map(({ label, icon: Icon, hint, disabled, run }) => (
        <button
          key={label}
          type="button"
          role="menuitem"
          disabled={disabled}
          onClick={() => {
            close();
            run();
          }}
        >
          {Icon && <Icon aria-hidden />}
          {label}
          {hint && <small aria-hidden>{hint}</small>}
        </button>
      ))}
    </div>
  );
}

export function MenuButton({ items, ...rest }: ButtonProps & { items: MenuItem[] }) {
  const [at, setAt] = useState<Point>();
  return (
    <>
      <Button
        {...rest}
        aria-haspopup="menu"
        aria-expanded={!!at}
        onClick={({ currentTarget }) => {
          const box = currentTarget.getBoundingClientRect();
          setAt({ x: box.left, y: box.bottom + 4 });
        }}
      />
      {at && <Menu at={at} items={items} onClose={() => setAt(undefined)} />}
    </>
  );
}
