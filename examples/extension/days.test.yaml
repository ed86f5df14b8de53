# A test calls neither the provider nor the consumer, so it needs no jar.
name: the agenda gets each day as a date
task: list_days
given:
  days: [{day: 2 Mar 2026, weekday: MONDAY}]
expect:
  rows: {agenda: [{day: 2026-03-02, weekday: MONDAY}]}
