import { useQuery } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { CallerContext } from "../api/caller";
import { ApiError, ask } from "../api/client";
import type { Caller } from "../api/types";
import { SchemaContext } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { learnStepTypes } from "../definition/stepTypes";
import { EventsPage } from "../monitor/EventsPage";
import { HealthPage } from "../monitor/HealthPage";
import { TriggersPage } from "../monitor/TriggersPage";
import { FilesPage } from "../repository/FilesPage";
import { HomePage } from "../repository/HomePage";
import { Sidebar } from "../repository/Sidebar";
import { RunsPage } from "../runs/RunsPage";
import { Empty, Loaded } from "../ui/Notice";
import { Toasts } from "../ui/Toasts";
import { CrashGuard } from "./CrashGuard";
import { SignIn } from "./SignIn";
import { TopBar } from "./TopBar";

// The canvas and the code editors are most of the script, and the first page needs neither.
const ObjectPage = lazy(() => import("../repository/ObjectPage"));
const RunPage = lazy(() => import("../runs/RunPage"));

const NO_ROLE = "You are signed in, but have no role in Drover. Ask for viewer, operator or admin.";

export function App({ signInFailure }: { signInFailure: string | undefined }) {
  const caller = useQuery({ queryKey: ["caller"], queryFn: () => ask<Caller>("api/caller") });
  const status = caller.error instanceof ApiError ? caller.error.status : undefined;
  if (status === 401) {
    return (
      <SignIn
        reason={caller.data ? "Your sign-in has ended. Unsaved work is kept." : signInFailure}
      />
    );
  }
  if (status === 403) return <SignIn reason={NO_ROLE} />;
  return (
    <Loaded query={caller}>
      {(known) => (
        <CallerContext value={known}>
          <TopBar />
          <Pages />
          <Toasts />
        </CallerContext>
      )}
    </Loaded>
  );
}

async function fetchSchema() {
  const root = await ask<Schema>("api/schema");
  learnStepTypes(root);
  return root;
}

function Pages() {
  const [location] = useLocation();
  const schema = useQuery({
    queryKey: ["schema"],
    queryFn: fetchSchema,
    staleTime: Infinity,
  });
  return (
    <Loaded query={schema}>
      {(root) => (
        <SchemaContext value={root}>
          <div className="split">
            <Sidebar />
            <div className="fill">
              <CrashGuard page={location}>
                <Suspense fallback={<div className="loading" />}>
                  <Switch>
                    <Route path="/">
                      <HomePage />
                    </Route>
                    <Route path="/new/:kind/:tab?">
                      {({ kind, tab }) => <ObjectPage key={`new ${kind}`} kind={kind} tab={tab} />}
                    </Route>
                    <Route path="/objects/:id/:tab?">
                      {({ id, tab }) => <ObjectPage key={id} id={id} tab={tab} />}
                    </Route>
                    <Route path="/runs">
                      <RunsPage />
                    </Route>
                    <Route path="/runs/:id/:tab?">
                      {({ id, tab }) => <RunPage key={id} id={id} tab={tab} />}
                    </Route>
                    <Route path="/files">
                      <FilesPage />
                    </Route>
                    <Route path="/triggers">
                      <TriggersPage />
                    </Route>
                    <Route path="/events">
                      <EventsPage />
                    </Route>
                    <Route path="/health">
                      <HealthPage />
                    </Route>
                    <Route>
                      <Empty icon={Compass} title="There is no such page">
                        <Link href="/">Go to the repository</Link>
                      </Empty>
                    </Route>
                  </Switch>
                </Suspense>
              </CrashGuard>
            </div>
          </div>
        </SchemaContext>
      )}
    </Loaded>
  );
}
