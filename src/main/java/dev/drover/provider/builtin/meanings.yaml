ProviderStep:
  about: Reads an object, a file, the result of a query, or an HTTP server's replies.
  output: A name for the first output, in place of O1.
  object: {object: "The table, dictionary, document or shortcut to read."}
  file: {file: "A path in the files folder, or behind the connection. * reads every match, in name order."}
  entry: Which files of a .zip to read, such as *.csv. All if left out.
  newFilesOnly: Reads only the matches that the task has not yet loaded with that content.
  settle: On SFTP, the seconds for which a file must have stood still before it is read. 5 if left out.
  connection: {connection: "Where the query, request or file is."}
  query: {sql: "A SELECT, in which :name stands for a parameter."}
  request: What to ask of an HTTP server, which answers with JSON or XML.
  paging: How to get the next page. If left out, by the header Link.
  incremental: Reads only what is new in a table, query or request since the task last ran well.
  fields: Picks and types the columns. All of them if left out.
  where: {formula: Keeps the records for which this is true.}
  asOf: {formula: Reads only the versions that are valid at this moment.}
  palette:
    - {label: From repository, icon: database, stem: read, asks: object}
    - {label: From file, icon: file-input, stem: read, asks: file}
    - {label: From query, icon: database-zap, stem: read, blank: {query: ""}}
    - {label: From API, icon: globe, stem: read, blank: {request: {}}}
