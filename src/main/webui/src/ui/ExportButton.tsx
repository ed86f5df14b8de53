import { Download } from "lucide-react";
import { download } from "../api/client";
import type { Query } from "../api/client";
import { MenuButton } from "./Menu";
import { toastError } from "./Toasts";

const FORMATS = { xlsx: "Workbook", csv: "CSV file", json: "JSON", html: "Web page" };

/** Downloads all of a list that the query picks. */
export function ExportButton({ path, name, query }: { path: string; name: string; query: Query }) {
  const items = Object.entries(FORMATS).map(([format, label]) => ({
    label,
    run: () => void download(path, `${name}.${format}`, { ...query, format }).catch(toastError),
  }));
  return (
    <MenuButton icon={Download} items={items}>
      Export
    </MenuButton>
  );
}
