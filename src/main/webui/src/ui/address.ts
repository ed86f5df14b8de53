import { useSyncExternalStore } from "react";

// The page and its settings both stand after the #, so that a link to another page drops them.
const parts = () => {
  const [path = "", query = ""] = location.hash.replace(/^#?\/?/, "/").split("?");
  return { path, query: new URLSearchParams(query) };
};

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function go(to: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${to}`);
  dispatchEvent(new Event("hashchange"));
}

/** The router's source of the current page. */
export const usePage = Object.assign(
  function usePath(): [string, typeof go] {
    return [useSyncExternalStore(subscribe, () => parts().path), go];
  },
  { hrefs: (href: string) => `#${href}` },
);

/** A setting that a reload and Back keep. With `isPlace`, Back returns to its last value. */
export function useSetting(name: string, isPlace = false): [string, (value: string) => void] {
  function set(value: string) {
    const { path, query } = parts();
    if (value) query.set(name, value);
    else query.delete(name);
    go(query.size > 0 ? `${path}?${query}` : path, { replace: !isPlace });
  }
  return [useSyncExternalStore(subscribe, () => parts().query.get(name) ?? ""), set];
}
