TaskDefinition:
  about: Steps that read, transform and write records.
  parameters: Values that each run is given.
  steps: The graph of steps.
  triggers: What starts the task by itself.
  onSuccess: {event: Raised when a run succeeds or is partial.}
  onPartial: {event: Raised when a run ends as partial.}
  onFailure: {event: Raised when a run fails.}
  handler: A TaskHandler class that hears how each run goes.
TriggerDefinition:
  about: One of event, cron and file.
  event: {event: Starts a run each time this event is raised.}
  cron: A schedule, such as "0 6 * * 1-5".
  zone: The time zone of the schedule and of Today and Now. UTC if left out.
  file: {file: "Starts a run for each file that appears under this pattern, such as inbox/*.csv."}
  connection: {connection: The SFTP server or S3 bucket that the file is dropped on. The files folder if left out.}
  parameter: The parameter that gets the file's path.
  settle: The seconds for which the file must stand still. 5 if left out.
  moveTo: The folder that the file moves to after the run.
  moveFailedTo: The folder that it moves to if the run fails.
  parameters: {formula: A formula for each parameter.}
  enabled: Whether it fires.
