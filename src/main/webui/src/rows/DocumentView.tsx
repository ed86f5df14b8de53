import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, FileText, Upload } from "lucide-react";
import { useState } from "react";
import { useMay } from "../api/caller";
import { download, isTaken, route, send, upload } from "../api/client";
import { formatOf } from "../definition/formats";
import { useSchema } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { previewStep } from "../api/tasks";
import { readerOf } from "../definition/stepTypes";
import { Button, FileButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { bytes } from "../ui/format";
import { Empty, Failure, Loaded } from "../ui/Notice";
import { toast, toastError } from "../ui/Toasts";
import { PreviewGrid } from "./PreviewGrid";

/** Equal for two names whose bytes are read alike. The two kinds of workbook are not. */
const readingOf = (root: Schema, name: string) =>
  [formatOf(root, name)?.name, /\.(xls|gz|zip)$/i.exec(name)?.[0].toLowerCase()].join();

async function sizeOf(path: string): Promise<number | null> {
  const reply = await send(path, { tolerate: 404 });
  await reply.body?.cancel();
  return reply.ok ? Number(reply.headers.get("Content-Length")) : null;
}

export function DocumentView({ id, fileName }: { id: string; fileName: string }) {
  const root = useSchema();
  const path = route`api/objects/${id}/content`;
  const size = useQuery({ queryKey: ["size", id], queryFn: () => sizeOf(path), gcTime: 0 });
  const [replacement, setReplacement] = useState<File>();
  const mayUpload = useMay("operator");
  const mayPreview = useMay("admin");
  const uploading = useMutation({
    async mutationFn(file: File) {
      if (readingOf(root, file.name) !== readingOf(root, fileName)) {
        throw new Error(
          `${file.name} is not in the format of ${fileName}. Choose another file, or change the document's file name.`,
        );
      }
      await upload(path, file, file === replacement);
    },
    onError: (error, file) => isTaken(error) && setReplacement(file),
    async onSuccess(_, file) {
      setReplacement(undefined);
      toast(`Uploaded ${file.name}.`);
      await size.refetch();
    },
  });
  const failure = isTaken(uploading.error) ? null : uploading.error;
  const isFilled = size.data != null;
  return (
    <div className="fill">
      <div className="toolbar bar">
        <b>{fileName}</b>
        {size.data != null && <span className="muted">{bytes(size.data)}</span>}
        <span className="spacer" />
        {mayUpload && (
          <FileButton
            icon={Upload}
            disabled={uploading.isPending}
            onFiles={([file]) => file && (isFilled ? setReplacement(file) : uploading.mutate(file))}
          >
            {uploading.isPending ? "Uploading…" : "Upload"}
          </FileButton>
        )}
        <Button
          icon={Download}
          disabled={!isFilled}
          onClick={() => void download(path, fileName).catch(toastError)}
        >
          Download
        </Button>
      </div>
      {!replacement && <Failure error={failure} />}
      <Loaded query={size}>
        {() =>
          isFilled && mayPreview ? (
            <FirstRecords key={size.dataUpdatedAt} id={id} edition={size.dataUpdatedAt} />
          ) : (
            <Empty icon={FileText} title={isFilled ? fileName : "This document is empty"}>
              <p>
                {isFilled
                  ? "Download it to see what it holds."
                  : "Upload a file, or let a task write to it."}
              </p>
            </Empty>
          )
        }
      </Loaded>
      {replacement && (
        <Confirm
          title="Replace the content?"
          action="Replace"
          mutation={{ ...uploading, error: failure, mutate: () => uploading.mutate(replacement) }}
          onClose={() => setReplacement(undefined)}
        >
          What {fileName} holds now will be lost.
        </Confirm>
      )}
    </div>
  );
}

/** As a provider with no options would read them. */
function FirstRecords({ id, edition }: { id: string; edition: number }) {
  const preview = useQuery({
    queryKey: ["first records", id, edition],
    queryFn: () =>
      previewStep({ kind: "task", steps: [{ id: "read", ...readerOf(id) }] }, "read", {}),
    gcTime: 0,
  });
  return <Loaded query={preview}>{(records) => <PreviewGrid preview={records} />}</Loaded>;
}
