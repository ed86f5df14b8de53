name: a unit waits for its parent, and one whose parent never comes stops the run
task: sync_units
given:
  read:
    - {code: PAY, name: Payroll, part_of: FIN}
    - {code: FIN, name: Finance, part_of: HQ}
expect:
  status: failed
  error: {code: PARENT_NOT_FOUND}
  rows: {units: []}
