Incremental:
  about: Reads only what is new since the task last ran well.
  field: A column with a number, date or datetime that grows with each change.
  overlap: How far before the position to start, for changes that commit late. A number, or a time such as 10m.
  strict: For an ever-growing id. Starts after the position, so that no record comes twice.
