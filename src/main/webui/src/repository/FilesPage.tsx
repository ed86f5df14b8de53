import { lazy, Suspense, useState } from "react";
import { useMay } from "../api/caller";
import { FileBrowser } from "../files/FileBrowser";
import { useSetting } from "../ui/address";
import { PageHeader } from "../ui/PageHeader";

const LoadFileDialog = lazy(() => import("./LoadFileDialog"));

export function FilesPage() {
  const [folder, setFolder] = useSetting("folder", true);
  const [loaded, setLoaded] = useState<string>();
  return (
    <main className="page">
      <PageHeader title="Files" detail="All that tasks may read and write outside the repository" />
      <div className="content narrow">
        <FileBrowser
          place={folder}
          onPlace={setFolder}
          onLoad={useMay("admin") ? setLoaded : undefined}
        />
      </div>
      <Suspense>
        {loaded && <LoadFileDialog path={loaded} onClose={() => setLoaded(undefined)} />}
      </Suspense>
    </main>
  );
}
