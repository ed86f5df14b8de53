import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { ask } from "../api/client";
import { asObjects, asText, getAt } from "../definition/json";
import type { Path } from "../definition/json";
import { useDraft } from "../editor/draft";
import { TextInput } from "./inputs";
import type { ControlProps } from "./Labelled";

interface SheetInputProps extends ControlProps {
  path: Path;
  value: string;
  onText: (text: string) => void;
}

/** Offers the sheets of the step's workbook. A position or a pattern can be typed. */
export function SheetInput({ path, ...input }: SheetInputProps) {
  const { value: task, readOnly } = useDraft();
  const list = useId();
  const step = path.slice(0, -2);
  const file = asText(getAt(task, [...step, "file"])).replace(/\$\{(\w+)}/g, (_, id) =>
    asText(asObjects(task.parameters).find((parameter) => parameter.id === id)?.default),
  );
  const sheets = useQuery({
    queryKey: ["objects", "sheets", file],
    queryFn: () => ask<string[]>("api/tasks/sheets", { query: { file } }),
    enabled: /\.xls[xm]?$/i.test(file) && getAt(task, [...step, "connection"]) == null,
    gcTime: 0,
  });
  return (
    <>
      <TextInput {...input} list={list} disabled={readOnly} />
      <datalist id={list}>
        {sheets.data?.map((name) => (
          <option key={name} value={/^\d+$/.test(name) ? `"${name}"` : name} />
        ))}
      </datalist>
    </>
  );
}
