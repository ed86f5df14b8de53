import { PageHeader } from "../ui/PageHeader";
import { FileBrowser } from "./FileBrowser";

export function FilesPage() {
  return (
    <main className="page">
      <PageHeader title="Files" detail="All that tasks may read and write outside the repository" />
      <div className="content narrow">
        <FileBrowser />
      </div>
    </main>
  );
}
