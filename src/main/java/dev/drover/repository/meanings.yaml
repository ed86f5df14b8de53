TableDefinition:
  about: A table that Drover creates, here or in another database, or one that exists there.
  fields: The columns, in order. Leave them out for a table that exists.
  key: {field: The fields that tell one row from another.}
  unique: {field: Further lists of fields whose values no two rows share.}
  connection: {connection: "The connection that leads to the table, if it is in another database."}
  table: The table or view there, as its database names it.
  columnTypes: "By field, a type for its column in another database: float, double, numeric, binary, time, timetz, timestamptz, interval, uuid, json, jsonb, inet, cidr or macaddr."
  added: {field: The fields that runs have added. They stay when a definition without this key is saved.}
DictionaryDefinition:
  about: Master data with a key, and perhaps a hierarchy and versions.
  fields: The columns, in order.
  key: {field: The fields that tell one element from another. At least one is needed.}
  unique: {field: Further lists of fields whose values no two elements share.}
  parent: {field: The field that holds the parent's key. It makes a hierarchy.}
  period: The fields that bound each version. They make the dictionary versioned.
  connection: {connection: "The connection that leads to its table, if that is in another database."}
  table: The table there, as its database names it.
  columnTypes: "By field, a type for its column in another database: float, double, numeric, binary, time, timetz, timestamptz, interval, uuid, json, jsonb, inet, cidr or macaddr."
  added: {field: The fields that runs have added. They stay when a definition without this key is saved.}
PeriodNames:
  about: Two date fields, or two datetime fields.
  start: {field: The first moment at which a version is valid.}
  end: {field: The first moment at which it is valid no more.}
  open: What the table stores for an open end, such as 9999-12-31. If left out, null.
  current: {field: A boolean field that is kept true for the open-ended version alone.}
DocumentDefinition:
  about: A file that the repository keeps.
  fileName: Its name. An extension of .xlsx or .xls makes it a workbook, any other text.
  format: If left out, the extension decides.
ConnectionDefinition:
  about: The way to an outside system (connection), or to another Drover's repository (link).
  autoconnect: Whether runs may open it.
ShortcutDefinition:
  about: Another name for a table, dictionary or document.
  target: {object: The object that it stands for.}
  link: {connection: "The link behind which the target lives, if it is not here."}
EventDefinition:
  about: A named event, which tasks raise and wait for.
  notify: Who is told each time that it is raised.
Receiver:
  about: A webhook or a mail.
  connection: {connection: An HTTP or SMTP connection.}
  path: For a webhook, its path under the connection's url.
  to: For a mail, the addresses.
