import { Link } from "wouter";
import type { Summary } from "../api/types";
import { KINDS } from "../tree/kinds";

export function Tile({
  href,
  kind,
  title,
  detail,
}: {
  href: string;
  kind: Summary["kind"];
  title: string;
  detail: string;
}) {
  const { icon: Icon, hue } = KINDS[kind];
  return (
    <Link href={href} className="card tile">
      <span className="emblem" data-hue={hue}>
        <Icon aria-hidden />
      </span>
      <b>{title}</b>
      <span className="muted">{detail}</span>
    </Link>
  );
}
