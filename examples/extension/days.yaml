# User code at both ends, and a handler. Build and run it with examples/extension/run.
kind: task
id: list_days
handler: example.Announcer
steps:
  - id: days
    type: user-provider
    class: example.Days
    options: {from: 2026-03-02, count: 7}
    fields: [{id: day, type: date}, {id: weekday}]
  - id: agenda
    type: user-consumer
    from: days
    class: example.Agenda
    options: {closedOn: [SUNDAY]}
    onError: {action: skip-record}
