SqlStep:
  about: Runs SQL in another database. Once, as a chain of its own; or with from, for each record.
  connection: {connection: The database.}
  statement: {sql: "One statement or a list, in which :name stands for a parameter or a field."}
  palette:
    - {label: Run SQL, icon: database-zap, stem: sql}
