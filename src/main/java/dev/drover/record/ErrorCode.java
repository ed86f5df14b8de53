package dev.drover.record;

/** Every code that Drover reports. The names are a public contract. */
public enum ErrorCode {
  BAD_VALUE(Category.RECORD),
  TOO_LONG(Category.RECORD),
  REQUIRED(Category.RECORD),
  MALFORMED_RECORD(Category.RECORD),
  FORMULA_FAILED(Category.RECORD),
  CONSTRAINT_VIOLATED(Category.RECORD),
  REJECTED(Category.RECORD),
  NO_MATCH(Category.RECORD),
  MANY_MATCHES(Category.RECORD),
  BAD_PERIOD(Category.RECORD),
  PERIOD_OVERLAP(Category.RECORD),
  PARENT_NOT_FOUND(Category.RECORD),
  PARENT_CYCLE(Category.RECORD),
  TRANSACTION_SKIPPED(Category.RECORD),
  SUPERSEDED(Category.RECORD),
  DUPLICATE_KEY(Category.RECORD),

  FILE_NOT_FOUND(Category.RUN),
  UNREADABLE_FILE(Category.RUN),
  COLUMN_NOT_FOUND(Category.RUN),
  FIELD_NOT_LINKED(Category.RUN),
  TYPE_NEEDED(Category.RUN),
  TOO_MANY_ERRORS(Category.RUN),
  DELETE_UNSAFE(Category.RUN),
  SHEET_FULL(Category.RUN),
  USER_CODE_FAILED(Category.RUN),
  AUTOCONNECT_OFF(Category.RUN),
  SECRET_NOT_FOUND(Category.RUN),
  VARIABLE_NOT_FOUND(Category.RUN),
  TABLE_NOT_FOUND(Category.RUN),
  TARGET_UNSUITABLE(Category.RUN),
  DATABASE_REFUSED(Category.RUN),
  UNWRITABLE_FILE(Category.RUN),
  SOURCE_CHANGED(Category.RUN),
  TARGET_CHANGED(Category.RUN),
  UNDO_CONFLICT(Category.RUN),
  UNDO_UNAVAILABLE(Category.RUN),
  REPLAY_UNAVAILABLE(Category.CONFLICT),
  CHILD_FAILED(Category.RUN),
  INTERRUPTED(Category.RUN),

  INVALID_DEFINITION(Category.INVALID),
  INVALID_REQUEST(Category.INVALID),
  INVALID_PARAMETER(Category.INVALID),
  PATH_NOT_ALLOWED(Category.INVALID),
  LIMIT_EXCEEDED(Category.TOO_LARGE),
  UNAUTHENTICATED(Category.UNAUTHENTICATED),
  FORBIDDEN(Category.FORBIDDEN),
  NOT_FOUND(Category.MISSING),
  INCOMPATIBLE_CHANGE(Category.CONFLICT),
  OBJECT_IN_USE(Category.CONFLICT),
  WRONG_STATUS(Category.CONFLICT),
  VERSION_MISMATCH(Category.STALE),
  QUEUE_FULL(Category.BUSY),
  SOURCE_UNAVAILABLE(Category.UNAVAILABLE),
  TARGET_UNAVAILABLE(Category.UNAVAILABLE),
  DISK_FULL(Category.UNAVAILABLE),
  INTERNAL_ERROR(Category.INTERNAL);

  /** Whose fault it is. Only a record's own fault can be skipped. */
  public enum Category {
    RECORD,
    RUN,
    INVALID,
    TOO_LARGE,
    UNAUTHENTICATED,
    FORBIDDEN,
    MISSING,
    CONFLICT,
    STALE,
    BUSY,
    UNAVAILABLE,
    INTERNAL
  }

  private final Category category;

  ErrorCode(Category category) {
    this.category = category;
  }

  public Category category() {
    return category;
  }
}
