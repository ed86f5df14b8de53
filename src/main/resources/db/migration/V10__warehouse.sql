-- Of a run that a step of another run started: that run's id, and the step's.
ALTER TABLE _drover_run ADD COLUMN parent VARCHAR(36) NULL;
ALTER TABLE _drover_run ADD COLUMN parent_step VARCHAR(60) NULL;
CREATE INDEX _drover_run_parent ON _drover_run (parent, number);

-- Whether it has given up its worker until its children have ended.
ALTER TABLE _drover_run ADD COLUMN waiting BOOLEAN NOT NULL DEFAULT FALSE;

-- From a resume until its first attempt has dropped what it had read and not committed.
ALTER TABLE _drover_run ADD COLUMN resumed BOOLEAN NOT NULL DEFAULT FALSE;

-- JSON: what its incremental providers read, if not from their positions.
ALTER TABLE _drover_run ADD COLUMN extent VARCHAR(1000) NULL;

-- How far each incremental provider has read: its position, or an item for each file.
CREATE TABLE _drover_state (
  folded_task VARCHAR(60) NOT NULL,
  folded_step VARCHAR(60) NOT NULL,
  item VARCHAR(64) NOT NULL,
  content LONGTEXT NOT NULL,
  PRIMARY KEY (folded_task, folded_step, item)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

-- The same for one run: where it began, how far it came, and the files that it took.
CREATE TABLE _drover_reading (
  run BIGINT NOT NULL,
  folded_step VARCHAR(60) NOT NULL,
  item VARCHAR(64) NOT NULL,
  content LONGTEXT NOT NULL,
  PRIMARY KEY (run, folded_step, item)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;
