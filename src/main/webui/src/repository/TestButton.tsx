import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import { ask, route } from "../api/client";
import type { ConnectionTest } from "../api/types";
import { Button } from "../ui/Button";
import { toast, toastError } from "../ui/Toasts";

/** Tries a connection as it is saved. */
export function TestButton({ id, isDirty }: { id: string; isDirty: boolean }) {
  const testing = useMutation({
    mutationFn: () => ask<ConnectionTest>(route`api/objects/${id}/test`, { method: "POST" }),
    onSuccess: ({ ok, message }) => toast(message, ok ? "info" : "error"),
    onError: toastError,
  });
  return (
    <Button
      icon={PlugZap}
      disabled={isDirty || testing.isPending}
      title={isDirty ? "Save it first" : undefined}
      onClick={() => testing.mutate()}
    >
      {testing.isPending ? "Testing…" : "Test"}
    </Button>
  );
}
