const NUMBER = new Intl.NumberFormat("en");
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
const SPANS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export const count = (number: number) => NUMBER.format(number);
export const plural = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const moment = (time: string) => MOMENT.format(new Date(time));
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const span = SPANS.find(([, length]) => seconds >= length);
  return span ? RELATIVE.format(-Math.floor(seconds / span[1]), span[0]) : "just now";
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
