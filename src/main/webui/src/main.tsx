import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { queryClient } from "./api/client";
import { unsaved } from "./editor/unsaved";
import { App } from "./shell/App";
import { prepareSignIn } from "./api/credentials";
import { keepFocus } from "./shell/focus";
import { applyChosenTheme } from "./shell/theme";
import { usePage } from "./ui/address";
import "./styles/index.css";

applyChosenTheme();
keepFocus();
addEventListener("beforeunload", (event) => {
  if (unsaved.exists()) event.preventDefault();
});

void prepareSignIn()
  .catch(() => "The way to sign in could not be read. Reload the page.")
  .then((signInFailure) =>
    createRoot(document.getElementById("root") as HTMLElement).render(
      <QueryClientProvider client={queryClient}>
        <Router hook={usePage}>
          <App signInFailure={signInFailure} />
        </Router>
      </QueryClientProvider>,
    ),
  );
