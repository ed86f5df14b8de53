TableOptions:
  key: {field: The fields that records match a table's rows on. Its own key if left out.}
  method: What happens to new keys, known keys and keys that the input lacks.
  duplicates: Whether a record whose key the input has given before is applied like any other, or rejected.
  scope: {formula: "Confines the load to the rows that have these values, by field. A field may have a range instead, as {from, before}."}
  maxDeletes: The most rows that replace-all, snapshot, closeMissing or intersectingPeriods may take, as a count or a share such as "10%". If left out, half of them or 100, whichever is more.
  cascade: Whether a delete may take other rows with it, through the database's foreign keys.
  intersectingPeriods: Whether a new version cuts back those that it intersects.
  untilNext: Whether a record without an end lasts until its key's next version, and cuts back the one that is valid at its start.
  skipRedundant: Whether a record that an equal version covers already counts as unchanged.
  closeMissing: {formula: Ends at this date the version of each key that the input lacks.}
  snapshot: {formula: "The input is the whole list as of this date. Lists give the same history in whatever order they arrive."}
