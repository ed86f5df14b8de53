import { useMutation } from "@tanstack/react-query";
import { ArrowLeftToLine, ArrowRightToLine } from "lucide-react";
import { getAt, setAt } from "../definition/json";
import { useDraft } from "../editor/draft";
import { declaredFields, filled } from "../editor/fields";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";
import { useDesign } from "./design";
import { fieldsPath, offeredTo, stillNeeded } from "./filling";
import type { End, Port } from "./filling";

const NOTHING = {
  provider:
    "The provider's fields are not known. Link it, and check that its file or object is there.",
  consumer:
    "No step after this asks for a field that arrives here. Link one, or give a consumer its object.",
};

interface FillProps {
  port: Port;
  end: End;
  onFilled?: () => void;
  onFailure?: (error: Error) => void;
  children?: string;
}

export function FillButton({ port, end, onFilled, onFailure = toastError, children }: FillProps) {
  const { value: task, update } = useDraft();
  const { samples } = useDesign();
  const path = fieldsPath(task, port);
  const filling = useMutation({
    async mutationFn() {
      const offered = await offeredTo(task, port, end, samples);
      if (!path || offered.length === 0) throw new Error(NOTHING[end]);
      const fields = filled(offered, await stillNeeded(task, port, samples));
      update((latest) => setAt(latest, path, filled(declaredFields(getAt(latest, path)), fields)));
    },
    onSuccess: onFilled,
    onError: onFailure,
  });
  return (
    <Button
      icon={end === "provider" ? ArrowRightToLine : ArrowLeftToLine}
      aria-busy={filling.isPending}
      onClick={() => filling.mutate()}
    >
      {children ?? (end === "provider" ? "Fill from Provider" : "Fill from Consumer")}
    </Button>
  );
}
