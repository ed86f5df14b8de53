import { useEffect, useState } from "react";

const KEY = "drover.theme";

export function applyChosenTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "system";
}

/** Follows the system until someone chooses. */
export function useTheme() {
  const [chosen, setChosen] = useState(localStorage.getItem(KEY));
  useEffect(applyChosenTheme, [chosen]);
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  function toggle() {
    const next = isDark ? "light" : "dark";
    localStorage.setItem(KEY, next);
    setChosen(next);
  }
  return { isDark, toggle };
}
