ConsumerStep:
  about: Writes to an object or a file, or sends to an HTTP server.
  output: A name for the first output, in place of O1.
  object: {object: "The table, dictionary, document or shortcut to write."}
  file: {file: "A path in the files folder, or behind the connection."}
  newColumns: "With add, the table gains an optional column for each input field that it lacks."
  onlyIfChanged: "With clear, for a table without a key: whether to write nothing if the table has just these rows already."
  undo: Whether changes are journalled, so that the run can be undone.
  connection: {connection: "Where the file or request goes."}
  request: How each record is sent. Its texts may hold ${field}.
  batch: The records in one request, as an array. One, as an object, if left out.
  palette:
    - {label: To repository, icon: database-zap, stem: load, asks: object}
    - {label: To file, icon: file-output, stem: write, blank: {file: out/result.csv}}
    - {label: To API, icon: globe, stem: send, blank: {request: {}}}
