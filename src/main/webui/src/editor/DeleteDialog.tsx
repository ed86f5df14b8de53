import { useMutation } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { queryClient, route } from "../api/client";
import { deleteObject, useLineage } from "../api/objects";
import { asText } from "../definition/json";
import { Confirm, Dialog } from "../ui/Dialog";
import { toast } from "../ui/Toasts";
import type { Editor } from "./useEditor";

/** Asks before it deletes, unless other objects stand in the way. */
export function DeleteDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const [, navigate] = useLocation();
  const { value: saved, version = "" } = editor.base;
  const [id, kind] = [asText(saved.id), asText(saved.kind)];
  const lineage = useLineage(id);
  const deleting = useMutation({
    mutationFn: () => deleteObject(id, version),
    onSuccess() {
      editor.forget();
      toast(`Deleted ${id}.`);
      navigate("/");
      void queryClient.invalidateQueries({ queryKey: ["objects"], exact: true });
    },
  });
  if (lineage.isPending) return null;
  const users = lineage.data?.usedBy ?? [];
  if (users.length > 0) {
    return (
      <Dialog title={`${id} is in use`} onClose={onClose}>
        <p>To delete it, first change or delete what uses it:</p>
        <ul>
          {users.map((user) => (
            <li key={user}>
              <Link href={route`/objects/${user}`}>{user}</Link>
            </li>
          ))}
        </ul>
      </Dialog>
    );
  }
  const holdsData = ["table", "dictionary", "document"].includes(kind) && saved.connection == null;
  return (
    <Confirm title={`Delete ${id}?`} action="Delete" mutation={deleting} onClose={onClose}>
      {holdsData
        ? `The ${kind} and all that it holds will be gone for good.`
        : `The ${kind} will be gone for good.`}
    </Confirm>
  );
}
