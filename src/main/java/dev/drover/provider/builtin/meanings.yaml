ProviderStep:
  about: Reads an object, a file or the result of a query.
  output: A name for the first output, in place of O1.
  object: {object: "The table, dictionary, document or shortcut to read."}
  file: {file: "A path in the files folder. * reads every match, in name order."}
  entry: Which files of a .zip to read, such as *.csv. All if left out.
  newFilesOnly: Reads only the matches that the task has not yet loaded with that content.
  connection: {connection: The database that the query runs on.}
  query: {sql: "A SELECT, in which :name stands for a parameter."}
  incremental: Reads only what is new in a table or query since the task last ran well.
  fields: Picks and types the columns. All of them if left out.
  where: {formula: Keeps the records for which this is true.}
  asOf: {formula: Reads only the versions that are valid at this moment.}
  palette:
    - {label: From repository, icon: database, stem: read, asks: object}
    - {label: From file, icon: file-input, stem: read, asks: file}
    - {label: From query, icon: database-zap, stem: read, blank: {connection: "", query: ""}}
