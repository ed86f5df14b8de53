import {
  ArrowDownAZ,
  ArrowRightFromLine,
  ArrowRightToLine,
  Box,
  Braces,
  CopyMinus,
  Database,
  DatabaseZap,
  FileInput,
  FileOutput,
  Filter,
  Globe,
  Link2,
  Merge,
  Sigma,
  Split,
  SquareFunction,
  Workflow,
} from "lucide-react";
import type { LucideIcon } from "lucide-react";
import { own } from "../definition/json";
import type { StepRole } from "../definition/schema";

/** By Lucide's names. All of its icons would be larger than the rest of the console. */
const BY_NAME: Record<string, LucideIcon> = {
  "arrow-down-az": ArrowDownAZ,
  braces: Braces,
  "copy-minus": CopyMinus,
  database: Database,
  "database-zap": DatabaseZap,
  "file-input": FileInput,
  "file-output": FileOutput,
  filter: Filter,
  globe: Globe,
  "link-2": Link2,
  merge: Merge,
  sigma: Sigma,
  split: Split,
  "square-function": SquareFunction,
  workflow: Workflow,
};

const BY_ROLE: Record<StepRole, LucideIcon> = {
  provider: ArrowRightFromLine,
  transformer: Box,
  consumer: ArrowRightToLine,
};

export const iconOf = (role: StepRole, name = "") => own(BY_NAME, name) ?? BY_ROLE[role];
