JoinStep:
  about: Adds fields of its second input to the records of its first.
  output: A name for the first output, in place of O1.
  inputs: The records, then what is joined to them.
  match: {field: "For a field of the first input, the field of the second that must equal it."}
  period: Matches only the second input's records whose period holds a date of the first.
  take: "The fields to add: for each new identifier, a field of the second input. If left out, all that the first lacks."
  mode: Under lookup, anything but one match is a bad record. inner and left work as in SQL.
  errors: Limits the error outputs.
  palette:
    - {label: Join, icon: link-2, blank: {inputs: [{}, {}]}}
MatchPeriod:
  about: A period includes its start and excludes its end. A null bound is open.
  at: {field: The first input's date or datetime.}
  start: The second input's field where the period starts.
  end: The second input's field where it ends.
