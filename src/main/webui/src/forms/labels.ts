import { own } from "../definition/json";
import { capitalised } from "../ui/format";

/** Where a key's own spelling would not do for someone who never reads YAML. */
const LABELS: Record<string, string> = {
  id: "Identifier",
  url: "URL",
  bom: "Byte order mark",
  where: "Condition",
  text: "Text file",
  excel: "Workbook",
  json: "JSON",
  xml: "XML",
  entry: "Files in the archive",
  onError: "Bad records",
  maxSkipped: "Skip limit",
  maxDeletes: "Delete limit",
  cascade: "Let deletes cascade to other tables",
  ignore: "Meant to stay unlinked",
  unlinked: "If others stay unlinked",
  max: "Limit",
  onExceed: "Past the limit",
  errors: "Error outputs",
  export: "Export of the error list",
  browser: "Open the list when the run ends",
  clear: "Empty the target first",
  undo: "Keep a journal for undo",
  nulls: "Texts that mean no value",
  decimal: "Decimal mark",
  period: "Versions",
  unique: "Unique keys",
  class: "Java class",
  cron: "Schedule",
  zone: "Time zone",
  settle: "Seconds to settle",
  secret: "Name of the secret",
};

export const labelOf = (key: string) =>
  own(LABELS, key) ?? capitalised(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

const CHOICES: Record<string, string> = { json: "JSON", jsonl: "JSON Lines", xml: "XML" };

export const choiceLabel = (value: string) =>
  own(CHOICES, value) ?? capitalised(value.replaceAll("-", " "));
