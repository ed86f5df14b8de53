import { Search } from "lucide-react";
import type { ComponentProps } from "react";

interface SearchBoxProps extends ComponentProps<"input"> {
  label: string;
  onText: (text: string) => void;
}

export function SearchBox({ label, onText, ...rest }: SearchBoxProps) {
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onText(event.target.value)}
        {...rest}
      />
    </div>
  );
}
