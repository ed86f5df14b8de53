import { parseJson, writeJson } from "../definition/json";

const PREFIX = "drover.unsaved.";
/** Work outlasts a change of page even where the browser's storage is full. */
const memory = new Map<string, string>();

/** Work that is not saved yet. It outlasts a reload and a new sign-in, but not its tab. */
export const unsaved = {
  read<T>(key: string): T | undefined {
    const text = memory.get(key) ?? sessionStorage.getItem(PREFIX + key);
    return text == null ? undefined : (parseJson(text) as T);
  },
  readAll<T>(start: string): T[] {
    const stored = Object.keys(sessionStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
    );
    return [...new Set([...memory.keys(), ...stored])]
      .filter((key) => key.startsWith(start))
      .flatMap((key) => unsaved.read<T>(key) ?? []);
  },
  keep(key: string, work: unknown) {
    const text = writeJson(work);
    memory.set(key, text);
    try {
      sessionStorage.setItem(PREFIX + key, text);
    } catch {
      sessionStorage.removeItem(PREFIX + key);
    }
  },
  drop(key: string) {
    memory.delete(key);
    sessionStorage.removeItem(PREFIX + key);
  },
  exists: () =>
    memory.size > 0 || Object.keys(sessionStorage).some((key) => key.startsWith(PREFIX)),
};
