ParameterDefinition:
  about: A value that a formula reads as $id, and a file name as ${id}.
  id: The parameter's identifier.
  type: A field type, or file for a path or an upload. If left out, it is read as the task uses it.
  default: Without one, each run must give the value.
StepDefinition:
  about: A provider, a transformer or a consumer.
Common:
  id: Unique in the task.
  type: What the step does.
  name: A name for people.
  note: Anything worth knowing about it.
  position: Where the designer draws it.
  enabled: With false, runs pass over its whole chain.
Position:
  about: A point on the designer's canvas.
  x: From the left.
  y: From the top.
LinkDefinition:
  from: {port: "The output that feeds this input: step, or step.PORT."}
  map: {formula: "For a field of the input, a formula over the arriving fields."}
  fields: The input's fields. If left out, those of a table or dictionary that it writes to, else those that arrive.
  checks: Conditions that each record must meet.
Check:
  about: A record for which the formula is not true is REJECTED.
  where: {formula: A condition over the input's fields.}
  message: What the error list says.
  field: {field: The field that the error list blames.}
ConsumerOptions:
  input: A name for the input, in place of I1.
  clear: Whether the target is emptied first. If left out, only documents and files are.
  allowEmpty: Whether an input without records may empty the target. If left out, clear may unless the file lacks even a header, and replace-all and closeMissing may not.
  transactionSize: The records in one transaction, or all. If left out, a load that clears is one transaction.
  onError: What happens to bad records.
OnError:
  about: What a consumer does about bad records.
  action: Fail the run, leave out the record, or leave out its whole transaction.
  maxSkipped: A count, or a share of all records such as "5%". One skipped record more fails the run. No limit if left out.
  export: Where else the error list goes.
  event: {event: "Raised once a run, if there was any error."}
Export:
  about: A copy of the error list.
  file: {file: "A .csv, .xlsx, .json or .html file in the files folder."}
  browser: Whether the list opens when the run ends.
