import {
  Activity,
  AlarmClock,
  Boxes,
  CircleUser,
  FolderOpen,
  ListChecks,
  LogOut,
  Moon,
  Sun,
  Zap,
} from "lucide-react";
import { use } from "react";
import { Link, useLocation } from "wouter";
import { CallerContext } from "../api/caller";
import { queryClient } from "../api/client";
import { forgetCredentials } from "../api/credentials";
import { IconButton } from "../ui/Button";
import { MenuButton } from "../ui/Menu";
import logo from "./logo.svg";
import { useTheme } from "./theme";

const SECTIONS = [
  { href: "/", label: "Repository", icon: Boxes },
  { href: "/runs", label: "Runs", icon: ListChecks },
  { href: "/triggers", label: "Triggers", icon: AlarmClock },
  { href: "/files", label: "Files", icon: FolderOpen },
  { href: "/events", label: "Events", icon: Zap },
  { href: "/health", label: "Health", icon: Activity },
];

async function signOut() {
  await forgetCredentials();
  await queryClient.resetQueries();
}

export function TopBar() {
  const [location] = useLocation();
  const caller = use(CallerContext);
  const theme = useTheme();
  const current = SECTIONS.findLast(({ href }) => location.startsWith(href));
  return (
    <header className="top-bar">
      <Link href="/" className="brand">
        <img src={logo} alt="" width={24} height={24} />
        <span>Drover</span>
      </Link>
      <nav aria-label="Sections">
        {SECTIONS.map((section) => (
          <Link
            key={section.href}
            href={section.href}
            aria-current={section === current ? "page" : undefined}
          >
            <section.icon aria-hidden />
            <span>{section.label}</span>
          </Link>
        ))}
      </nav>
      <IconButton
        icon={theme.isDark ? Sun : Moon}
        label={theme.isDark ? "Light theme" : "Dark theme"}
        onClick={theme.toggle}
      />
      {caller.name !== null && (
        <MenuButton
          tone="quiet"
          icon={CircleUser}
          items={[{ label: "Sign out", icon: LogOut, run: () => void signOut() }]}
        >
          {caller.name} <span className="badge">{caller.role}</span>
        </MenuButton>
      )}
    </header>
  );
}
