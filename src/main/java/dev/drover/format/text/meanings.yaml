TextOptions:
  about: The options for reading a text file.
  encoding: A byte order mark overrules it.
  delimiter: If left out, whichever of comma, semicolon, tab and bar the header uses.
  quote: The character round a value that holds the delimiter. Empty for none.
  widths: The width of each column of a fixed-width file.
  trim: Whether spaces round each value go.
  comment: Lines that start with this are passed over.
TextOutput:
  about: The options for writing a text file.
  encoding: The file's encoding.
  bom: Whether it starts with a byte order mark.
  delimiter: The character between values.
  quote: The character round a value that needs it.
  lineEnd: What ends a record.
  header: Whether the first line holds the fields' names.
  decimal: The decimal mark, a point or a comma. A point if left out. A file that is added to keeps its own.
  dateFormat: A pattern such as dd/MM/yyyy. ISO if left out.
  widths: The width of each column of a fixed-width file.
  guardFormulas: Whether text that a spreadsheet would run as a formula gets a leading apostrophe.
