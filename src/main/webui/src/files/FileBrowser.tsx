import { useMutation } from "@tanstack/react-query";
import {
  ChevronRight,
  Download,
  File as FileIcon,
  Folder,
  FolderOpen,
  FolderPlus,
  Import,
  Trash2,
  Upload,
} from "lucide-react";
import { Fragment, useState } from "react";
import { useMay } from "../api/caller";
import { download, fileRoute, isTaken, send, upload } from "../api/client";
import type { Call } from "../api/client";
import { useList } from "../api/lists";
import type { Listed, Page } from "../api/types";
import { Button, FileButton, IconButton } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { ago, bytes, moment } from "../ui/format";
import { Empty, Failure, Loaded } from "../ui/Notice";
import { toastError } from "../ui/Toasts";

/** A new folder does not exist until its first file does. */
async function readFolder(path: string, call: Call): Promise<Page<Listed>> {
  const reply = await send(path, { ...call, tolerate: 404 });
  return reply.ok ? ((await reply.json()) as Page<Listed>) : { items: [], next: null };
}

interface FileBrowserProps {
  /** The open folder's path. */
  place: string;
  onPlace: (place: string) => void;
  /** With it, a file is picked, and else downloaded. */
  onChoose?: (path: string) => void;
  onLoad?: (path: string) => void;
}

export function FileBrowser({ place, onPlace, onChoose, onLoad }: FileBrowserProps) {
  const folder = place.split("/").filter(Boolean);
  const setFolder = (names: string[]) => onPlace(names.join("/"));
  const [doomed, setDoomed] = useState<Listed>();
  const [newFolder, setNewFolder] = useState<string>();
  const mayUpload = useMay("operator");
  const listing = useList<Listed>(
    fileRoute(folder.join("/")),
    { limit: 1000 },
    { read: readFolder },
  );
  const pathOf = (file: File) => [...folder, file.name].join("/");
  const uploading = useMutation({
    /** Gives the files whose names are taken. Only the service knows, since others upload too. */
    async mutationFn({ files, mayReplace }: { files: File[]; mayReplace: boolean }) {
      const taken: File[] = [];
      for (const file of files) {
        await upload(fileRoute(pathOf(file)), file, mayReplace).catch((error: unknown) => {
          if (!isTaken(error)) throw error;
          taken.push(file);
        });
      }
      return taken;
    },
    onSuccess(taken, { files: [first] }) {
      if (first && taken.length === 0) onChoose?.(pathOf(first));
    },
    onSettled: () => listing.refetch(),
  });
  const taken = uploading.data ?? [];
  const deleting = useMutation({
    mutationFn: ({ path }: Listed) => send(fileRoute(path), { method: "DELETE" }),
    onSuccess: () => setDoomed(undefined),
    onSettled: () => listing.refetch(),
  });
  const save = (entry: Listed) =>
    void download(fileRoute(entry.path), entry.name).catch(toastError);
  function open(entry: Listed) {
    if (entry.folder) setFolder([...folder, entry.name]);
    else if (onChoose) onChoose(entry.path);
    else save(entry);
  }
  function enterNewFolder() {
    setFolder([
      ...folder,
      ...(newFolder ?? "").split("/").filter((name) => !/^\.{0,2}$/.test(name)),
    ]);
    setNewFolder(undefined);
  }

  return (
    <div className="stack">
      <div className="toolbar">
        <nav className="crumbs" aria-label="Folder">
          {["Files", ...folder].map((name, depth) => (
            <Fragment key={depth}>
              {depth > 0 && <ChevronRight aria-hidden />}
              <Button tone="quiet" onClick={() => setFolder(folder.slice(0, depth))}>
                {name}
              </Button>
            </Fragment>
          ))}
        </nav>
        <span className="spacer" />
        {mayUpload && (
          <>
            <Button icon={FolderPlus} onClick={() => setNewFolder("")}>
              New folder
            </Button>
            <FileButton
              icon={Upload}
              multiple={!onChoose}
              disabled={uploading.isPending}
              onFiles={(files) => uploading.mutate({ files, mayReplace: false })}
            >
              {uploading.isPending ? "Uploading…" : "Upload"}
            </FileButton>
          </>
        )}
      </div>
      <Failure error={uploading.error} />
      <Loaded query={listing}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon={FolderOpen} title="This folder is empty">
              <p>Tasks read and write the CSV files and workbooks that are kept here.</p>
            </Empty>
          ) : (
            <table className="table card" aria-label="Files">
              <thead>
                <tr>
                  <th className="rest">Name</th>
                  <th className="numeric">Size</th>
                  <th>Modified</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {entries
                  .toSorted((a, b) => +b.folder - +a.folder)
                  .map((entry) => (
                    <tr key={entry.name}>
                      <td className="rest">
                        <Button
                          tone="quiet"
                          className="name"
                          icon={entry.folder ? Folder : FileIcon}
                          onClick={() => open(entry)}
                        >
                          {entry.name}
                        </Button>
                      </td>
                      <td className="numeric">{!entry.folder && bytes(entry.size)}</td>
                      <td title={moment(entry.modified)}>{ago(entry.modified)}</td>
                      <td className="numeric">
                        {onLoad && !entry.folder && (
                          <Button
                            tone="quiet"
                            icon={Import}
                            aria-label={`Load this file: ${entry.name}`}
                            onClick={() => onLoad(entry.path)}
                          >
                            Load this file
                          </Button>
                        )}
                        {!entry.folder && (
                          <IconButton
                            icon={Download}
                            label={`Download ${entry.name}`}
                            onClick={() => save(entry)}
                          />
                        )}
                        {mayUpload && !onChoose && (
                          <IconButton
                            icon={Trash2}
                            label={`Delete ${entry.name}`}
                            onClick={() => {
                              deleting.reset();
                              setDoomed(entry);
                            }}
                          />
                        )}
                      </td>
                    </tr>
                  ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
      {listing.more && (
        <Button className="add" onClick={listing.more}>
          Show more
        </Button>
      )}
      {taken.length > 0 && (
        <Confirm
          title="Replace?"
          action="Replace"
          mutation={{ mutate: () => uploading.mutate({ files: taken, mayReplace: true }) }}
          onClose={uploading.reset}
        >
          This folder already has {taken.map(({ name }) => name).join(", ")}. What it holds now will
          be lost.
        </Confirm>
      )}
      {doomed && (
        <Confirm
          title={`Delete ${doomed.name}?`}
          action="Delete"
          mutation={{ ...deleting, mutate: () => deleting.mutate(doomed) }}
          onClose={() => setDoomed(undefined)}
        >
          {doomed.folder ? "A folder must be empty first." : "The file will be gone for good."}
        </Confirm>
      )}
      {newFolder !== undefined && (
        <Dialog
          title="New folder"
          onClose={() => setNewFolder(undefined)}
          onSubmit={enterNewFolder}
          actions={
            <Button tone="primary" type="submit">
              Open
            </Button>
          }
        >
          <input
            aria-label="Name"
            value={newFolder}
            onChange={({ target }) => setNewFolder(target.value)}
          />
          <p className="hint">The folder is made when its first file is uploaded.</p>
        </Dialog>
      )}
    </div>
  );
}
