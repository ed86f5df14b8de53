const NUMBER = new Intl.NumberFormat("en");
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
const DAY_MS = 86_400_000;

export const count = (number: number) => NUMBER.format(number);
export const plural = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const moment = (time: string) => MOMENT.format(new Date(time));
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** From a day on it counts days of the calendar, so that "yesterday" was yesterday. */
export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return RELATIVE.format(-minutes, "minute");
  if (minutes < 24 * 60) return RELATIVE.format(-Math.floor(minutes / 60), "hour");
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  return RELATIVE.format(
    Math.round((midnight(new Date(time)) - midnight(new Date())) / DAY_MS),
    "day",
  );
}

export function duration(ms: number): string {
  if (ms < 60_000) return `${(Math.max(0, ms) / 1000).toFixed(1)} s`;
  const minutes = Math.floor(ms / 60_000);
  return minutes < 60
    ? `${minutes} min ${Math.floor(ms / 1000) % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return power === 0
    ? `${size} B`
    : `${(size / 1000 ** power).toFixed(1)} ${" kMG".charAt(power)}B`;
}

export const classes = (...names: (string | false | null | undefined)[]) =>
  names.filter(Boolean).join(" ");
