import { useState } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FileBrowser } from "./FileBrowser";

export function FilePicker({
  onChoose,
  onClose,
}: {
  onChoose: (path: string) => void;
  onClose: () => void;
}) {
  const [place, setPlace] = useState("");
  return (
    <Dialog
      title="Choose a file"
      size="medium"
      onClose={onClose}
      actions={<Button onClick={onClose}>Cancel</Button>}
    >
      <FileBrowser
        place={place}
        onPlace={setPlace}
        onChoose={(path) => {
          onChoose(path);
          onClose();
        }}
      />
    </Dialog>
  );
}
