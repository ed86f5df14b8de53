TasksStep:
  about: Starts runs of other tasks together, and ends when all have. Once, as a chain of its own; or with from, for each record.
  run: The runs to start.
  palette:
    - {label: Run tasks, icon: workflow, stem: run}
ChildTask:
  about: A run to start.
  task: {task: The task.}
  parameters: {formula: A formula for each of its parameters. The others take their defaults.}
