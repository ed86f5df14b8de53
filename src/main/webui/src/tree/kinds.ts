import {
  BookMarked,
  Cable,
  CornerUpRight,
  Database,
  FileText,
  Table2,
  Workflow,
  Zap,
} from "lucide-react";
import type { LucideIcon } from "lucide-react";
import type { Kind } from "../api/types";

interface KindLook {
  label: string;
  icon: LucideIcon;
  hue: string;
  purpose: string;
}

export const KINDS: Record<Kind, KindLook> = {
  task: {
    label: "Task",
    icon: Workflow,
    hue: "teal",
    purpose: "Reads, reshapes and loads records",
  },
  table: {
    label: "Table",
    icon: Table2,
    hue: "blue",
    purpose: "Rows, here or in another database",
  },
  dictionary: {
    label: "Dictionary",
    icon: BookMarked,
    hue: "violet",
    purpose: "Master data, with a hierarchy or versions",
  },
  document: {
    label: "Document",
    icon: FileText,
    hue: "amber",
    purpose: "A text file or workbook, kept here",
  },
  event: {
    label: "Event",
    icon: Zap,
    hue: "amber",
    purpose: "A name that tasks raise and wait for",
  },
  connection: {
    label: "Connection",
    icon: Database,
    hue: "grey",
    purpose: "A database, file store, API or mail server",
  },
  link: { label: "Link", icon: Cable, hue: "grey", purpose: "Another Drover repository" },
  shortcut: {
    label: "Shortcut",
    icon: CornerUpRight,
    hue: "grey",
    purpose: "Another name for an object",
  },
};

export const ALL_KINDS = Object.keys(KINDS) as Kind[];
export const DATA_KINDS: Kind[] = ["table", "dictionary", "document", "shortcut"];
export const isKind = (text: string): text is Kind => Object.hasOwn(KINDS, text);
export const objectHref = (id: string, tab?: string) =>
  `/objects/${encodeURIComponent(id)}${tab ? `/${tab}` : ""}`;
export const editorHref = (kind: Kind, id: string, tab: string) =>
  id ? objectHref(id, tab) : `/new/${kind}/${tab}`;
