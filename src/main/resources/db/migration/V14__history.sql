ALTER TABLE _drover_definition ADD COLUMN saved_by VARCHAR(255) NULL;

-- In two steps, so that the changes that are there already get no time.
ALTER TABLE _drover_journal ADD COLUMN written_at DATETIME(6) NULL;
ALTER TABLE _drover_journal ALTER COLUMN written_at SET DEFAULT (CURRENT_TIMESTAMP(6));

CREATE INDEX _drover_checkpoint_target ON _drover_checkpoint (target);

-- It outlasts the runs, since a task may run more rarely than those are kept.
CREATE TABLE _drover_success (
  folded_task VARCHAR(60) NOT NULL PRIMARY KEY,
  ended_at DATETIME(6) NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

INSERT INTO _drover_success (folded_task, ended_at)
SELECT folded_task, MAX(ended_at) FROM _drover_run
WHERE status IN ('SUCCEEDED', 'PARTIAL') AND kind = 'LOAD' AND NOT dry_run
GROUP BY folded_task;
