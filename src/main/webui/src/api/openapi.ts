// Generated from /q/openapi by `npm run types`. Do not edit.

import type { Json } from "../definition/json";

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    Health: {
      /** @enum {string} */
      status: "UP" | "DOWN";
      checks: {
        name: string;
        /** @enum {string} */
        status: "UP" | "DOWN";
        data?: {
          [key: string]: components["schemas"]["JsonValue"];
        };
      }[];
    };
    Advice: {
      code: components["schemas"]["AdviceCode"];
      /** Format: int32 */
      start: number;
      /** Format: int32 */
      end: number;
    };
    /** @enum {string} */
    AdviceCode: "GIVE_KEY" | "FOLLOW_EXAMPLE" | "MAP_FIELDS" | "QUOTE_TEXT";
    CallerView: {
      name: string | null;
      /** @enum {string} */
      role: "viewer" | "operator" | "admin";
    };
    ChangeEntry: {
      object: string;
      /** @enum {string} */
      change: "delete" | "update" | "insert";
      key: {
        [key: string]: components["schemas"]["JsonValue"];
      };
      before: {
        [key: string]: components["schemas"]["JsonValue"];
      } | null;
      after: {
        [key: string]: components["schemas"]["JsonValue"];
      } | null;
    };
    Checked: {
      id: string;
      problems: components["schemas"]["ProblemView"][];
      unchecked: string[];
      uses: string[];
    };
    ConnectionTest: {
      ok: boolean;
      message: string;
    };
    CopyProposal: {
      task: string;
      tables: string[];
      notes: string[];
      yaml: string;
    };
    Entry: {
      run: string;
      task: string;
      time: components["schemas"]["Instant"];
      startedBy: string | null;
      change: string;
      before: {
        [key: string]: components["schemas"]["JsonValue"];
      } | null;
      after: {
        [key: string]: components["schemas"]["JsonValue"];
      } | null;
    };
    /** @enum {string} */
    ErrorCode:
      | "BAD_VALUE"
      | "TOO_LONG"
      | "REQUIRED"
      | "MALFORMED_RECORD"
      | "FORMULA_FAILED"
      | "CONSTRAINT_VIOLATED"
      | "REJECTED"
      | "NO_MATCH"
      | "MANY_MATCHES"
      | "BAD_PERIOD"
      | "PERIOD_OVERLAP"
      | "PARENT_NOT_FOUND"
      | "PARENT_CYCLE"
      | "TRANSACTION_SKIPPED"
      | "SUPERSEDED"
      | "DUPLICATE_KEY"
      | "FILE_NOT_FOUND"
      | "UNREADABLE_FILE"
      | "COLUMN_NOT_FOUND"
      | "FIELD_NOT_LINKED"
      | "TYPE_NEEDED"
      | "TOO_MANY_ERRORS"
      | "DELETE_UNSAFE"
      | "SHEET_FULL"
      | "USER_CODE_FAILED"
      | "AUTOCONNECT_OFF"
      | "SECRET_NOT_FOUND"
      | "VARIABLE_NOT_FOUND"
      | "TABLE_NOT_FOUND"
      | "TARGET_UNSUITABLE"
      | "DATABASE_REFUSED"
      | "UNWRITABLE_FILE"
      | "SOURCE_CHANGED"
      | "TARGET_CHANGED"
      | "UNDO_CONFLICT"
      | "UNDO_UNAVAILABLE"
      | "REPLAY_UNAVAILABLE"
      | "CHILD_FAILED"
      | "INTERRUPTED"
      | "INVALID_DEFINITION"
      | "INVALID_REQUEST"
      | "INVALID_PARAMETER"
      | "PATH_NOT_ALLOWED"
      | "LIMIT_EXCEEDED"
      | "UNAUTHENTICATED"
      | "FORBIDDEN"
      | "NOT_FOUND"
      | "INCOMPATIBLE_CHANGE"
      | "OBJECT_IN_USE"
      | "WRONG_STATUS"
      | "VERSION_MISMATCH"
      | "QUEUE_FULL"
      | "SOURCE_UNAVAILABLE"
      | "TARGET_UNAVAILABLE"
      | "DISK_FULL"
      | "INTERNAL_ERROR";
    ErrorEntry: {
      step: string;
      source: string;
      file: string | null;
      sheet: string | null;
      /** Format: int64 */
      row: number;
      field: string | null;
      value: string | null;
      code: components["schemas"]["ErrorCode"];
      message: string;
      record: {
        [key: string]: string | null;
      };
      more: components["schemas"]["FurtherFault"][];
      skipped: boolean;
    };
    ErrorSummary: {
      /** Format: int64 */
      total: number;
      /** Format: int64 */
      matching: number;
      codes: {
        [key: string]: number;
      };
      fields: {
        [key: string]: number;
      };
      sources: {
        [key: string]: number;
      };
      steps: {
        [key: string]: number;
      };
    };
    Failure: {
      code: components["schemas"]["ErrorCode"];
      message: string;
      step: string | null;
    };
    Form: {
      [key: string]: unknown;
    };
    FurtherFault: {
      field: string | null;
      value: string | null;
      code: components["schemas"]["ErrorCode"];
      message: string;
    };
    /**
     * Format: date-time
     * @example 2022-03-10T16:15:50Z
     */
    Instant: string;
    /** @description Any JSON value */
    JsonValue: Json;
    Layout: {
      /** @enum {string} */
      kind: "table" | "dictionary" | "document";
      fields: components["schemas"]["PortField"][];
      key: string[];
      parent: string | null;
      period: components["schemas"]["PeriodNames"] | null;
      fileName: string | null;
      format: string | null;
    };
    Listed: {
      name: string;
      path: string;
      folder: boolean;
      /** Format: int64 */
      size: number;
      modified: components["schemas"]["Instant"];
    };
    ObjectLineage: {
      readBy: string[];
      writtenBy: string[];
      usedBy: string[];
    };
    PageChecked: {
      items: components["schemas"]["Checked"][];
      next: string | null;
    };
    PageEntry: {
      items: components["schemas"]["Entry"][];
      next: string | null;
    };
    PageRouteView: {
      items: components["schemas"]["RouteView"][];
      next: string | null;
    };
    PageRunView: {
      items: components["schemas"]["RunView"][];
      next: string | null;
    };
    PageStepWarning: {
      items: components["schemas"]["StepWarning"][];
      next: string | null;
    };
    PageSummary: {
      items: components["schemas"]["Summary"][];
      next: string | null;
    };
    PageTriggerState: {
      items: components["schemas"]["TriggerState"][];
      next: string | null;
    };
    PageVersion: {
      items: components["schemas"]["Version"][];
      next: string | null;
    };
    PeriodNames: {
      start: string;
      end: string;
      open: string | null;
      current: string | null;
    };
    PortField: {
      id: string;
      name: string;
      /** @enum {string} */
      type?: "string" | "text" | "integer" | "real" | "date" | "datetime" | "boolean";
      /** Format: int32 */
      length?: number;
      /** Format: int32 */
      decimals?: number;
      required: boolean;
      readAs?: components["schemas"]["PortField"];
    };
    ProblemReply: {
      type: string;
      title: string;
      /** Format: int32 */
      status: number;
      code: components["schemas"]["ErrorCode"];
      detail: string;
      problems?: components["schemas"]["ProblemView"][];
    };
    ProblemView: {
      path: string;
      message: string;
      advice?: components["schemas"]["Advice"];
      /** Format: int32 */
      position?: number;
      unknownName?: string;
    };
    Progress: {
      /** Format: int64 */
      read: number;
      /** Format: int64 */
      total: number;
    };
    Proposal: {
      table: string;
      task: string;
      /** Format: int64 */
      records: number;
      yaml: string;
    };
    Provider: {
      authority: string;
      clientId: string;
      scope: string;
    };
    RaisedEvent: {
      id: string;
      event: string;
      task: string | null;
      run: string | null;
      step: string | null;
      time: components["schemas"]["Instant"];
      /** Format: int64 */
      errors: number;
      firstError: components["schemas"]["Failure"] | null;
    };
    RouteView: {
      id: string;
      state: string;
      task: string | null;
      run: string | null;
      step: string | null;
      /** Format: int64 */
      exchanges: number;
      /** Format: int64 */
      failed: number;
      counts: {
        [key: string]: number;
      };
    };
    RowPage: {
      items: {
        [key: string]: components["schemas"]["JsonValue"];
      }[];
      next: string | null;
      /** Format: int64 */
      total?: number;
    };
    /** @enum {string} */
    RunStatus: "queued" | "running" | "succeeded" | "partial" | "failed" | "cancelled";
    RunView: {
      id: string;
      task: string;
      /** Format: int64 */
      taskVersion: number;
      status: components["schemas"]["RunStatus"];
      dryRun: boolean;
      undoOf: string | null;
      replayOf: string | null;
      undone: boolean;
      replayed: boolean;
      parent: string | null;
      full: boolean;
      window: components["schemas"]["Window"] | null;
      trigger: string;
      startedBy: string | null;
      error: components["schemas"]["Failure"] | null;
      warnings: string[];
      parameters: {
        [key: string]: components["schemas"]["JsonValue"];
      };
      createdAt: components["schemas"]["Instant"];
      startedAt: components["schemas"]["Instant"] | null;
      endedAt: components["schemas"]["Instant"] | null;
      progress: components["schemas"]["Progress"];
      steps: {
        [key: string]: {
          [key: string]: number;
        };
      };
      links: {
        [key: string]: number;
      };
    };
    Sequel: {
      undoneBy: string | null;
      replayedBy: string | null;
    };
    Shown: {
      items: {
        [key: string]: components["schemas"]["JsonValue"];
      }[];
      next: string | null;
      fields: components["schemas"]["PortField"][];
      errors: components["schemas"]["ErrorEntry"][];
    };
    SignIn: {
      oidc: components["schemas"]["Provider"] | null;
    };
    StepPorts: {
      inputs: {
        [key: string]: components["schemas"]["PortField"][];
      };
      outputs: {
        [key: string]: components["schemas"]["PortField"][];
      };
    };
    StepWarning: {
      step: string | null;
      port: string | null;
      message: string;
    };
    Summary: {
      /** @enum {string} */
      kind:
        "table" | "dictionary" | "document" | "connection" | "link" | "shortcut" | "event" | "task";
      id: string;
      name: string | null;
      folder: string | null;
      /** Format: int64 */
      version: number;
      savedAt: components["schemas"]["Instant"];
    };
    TaskCheck: {
      problems: components["schemas"]["ProblemView"][];
      warnings: string[];
      stepWarnings: components["schemas"]["StepWarning"][];
      steps: {
        [key: string]: components["schemas"]["StepPorts"];
      };
    };
    TriggerState: {
      task: string;
      /** Format: int32 */
      number: number;
      kind: string;
      on: string;
      state: string;
      problem: string | null;
      lastRun: string | null;
      lastStatus: components["schemas"]["RunStatus"] | null;
      next: components["schemas"]["Instant"] | null;
    };
    Version: {
      /** Format: int64 */
      version: number;
      savedAt: components["schemas"]["Instant"];
      savedBy: string | null;
    };
    Window: {
      from: string | null;
      before: string | null;
    };
    PageChangeEntry: {
      items: components["schemas"]["ChangeEntry"][];
      next: string | null;
    };
    PageErrorEntry: {
      items: components["schemas"]["ErrorEntry"][];
      next: string | null;
    };
    PageListed: {
      items: components["schemas"]["Listed"][];
      next: string | null;
    };
    PageRaisedEvent: {
      items: components["schemas"]["RaisedEvent"][];
      next: string | null;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
