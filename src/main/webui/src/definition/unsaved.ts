import { parseJson, writeJson } from "./json";

const PREFIX = "drover.unsaved.";
/** Work outlasts a change of page even where the browser's storage is full. */
const memory = new Map<string, string>();

/** Work that is not saved yet. It outlasts a reload and a new sign-in, but not its tab. */
export const unsaved = {
  read<T>(key: string): T | undefined {
    const text = memory.get(key) ?? sessionStorage.getItem(PREFIX + key);
    return text == null ? undefined : (parseJson(text) as T);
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
  exists: () => memory.size > 0,
};
