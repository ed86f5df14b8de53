import type { LucideIcon } from "lucide-react";
import { useRef } from "react";
import type { ComponentProps } from "react";
import { classes } from "./format";

export interface ButtonProps extends ComponentProps<"button"> {
  icon?: LucideIcon;
  tone?: "primary" | "danger" | "quiet";
}

/** One that is turned off keeps the focus, as Save must when it has been pressed. */
export function Button({
  icon: Icon,
  tone,
  className,
  disabled,
  onClick,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={classes("button", tone, className)}
      aria-disabled={disabled || undefined}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  keys,
  ...rest
}: ButtonProps & { label: string; keys?: string }) {
  return (
    <Button
      tone="quiet"
      className="square"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    />
  );
}

interface FileButtonProps extends ButtonProps {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  accept?: string;
}

export function FileButton({ onFiles, multiple, accept, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        accept={accept}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Else choosing the same file again would go unnoticed.
          target.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
