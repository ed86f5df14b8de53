-- Runs on MariaDB and on H2. What stands in /*! */ is read by MariaDB alone.

CREATE TABLE _drover_turn (
  name VARCHAR(20) NOT NULL PRIMARY KEY
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

INSERT INTO _drover_turn (name) VALUES ('definitions'), ('runs');

CREATE TABLE _drover_object (
  folded_id VARCHAR(60) NOT NULL PRIMARY KEY,
  id VARCHAR(60) NOT NULL,
  kind VARCHAR(20) NOT NULL,
  version BIGINT NOT NULL,
  source LONGTEXT NOT NULL,
  saved_at DATETIME(6) NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_use (
  user_id VARCHAR(60) NOT NULL,
  used_id VARCHAR(60) NOT NULL,
  PRIMARY KEY (user_id, used_id)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE INDEX _drover_use_used ON _drover_use (used_id);

CREATE TABLE _drover_definition (
  number BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  folded_id VARCHAR(60) NOT NULL,
  version BIGINT NOT NULL,
  source LONGTEXT NOT NULL,
  saved_at DATETIME(6) NOT NULL,
  UNIQUE (folded_id, version)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_content (
  owner VARCHAR(120) NOT NULL,
  piece BIGINT NOT NULL,
  bytes LONGBLOB NOT NULL,
  PRIMARY KEY (owner, piece)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_instance (
  id VARCHAR(36) NOT NULL PRIMARY KEY,
  seen_at BIGINT NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_run (
  number BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id VARCHAR(36) NOT NULL UNIQUE,
  task VARCHAR(60) NOT NULL,
  folded_task VARCHAR(60) NOT NULL,
  task_version BIGINT NOT NULL,
  status VARCHAR(20) NOT NULL,
  kind VARCHAR(20) NOT NULL,
  dry_run BOOLEAN NOT NULL,
  subject VARCHAR(36) NULL,
  stop_request VARCHAR(20) NULL,
  trigger_kind VARCHAR(20) NOT NULL,
  started_by VARCHAR(255) NULL,
  zone VARCHAR(80) NOT NULL,
  depth INT NOT NULL,
  request_key VARCHAR(64) NULL UNIQUE,
  parameters LONGTEXT NOT NULL,
  uploads LONGTEXT NOT NULL,
  claims LONGTEXT NOT NULL,
  owner VARCHAR(36) NULL,
  pinned BOOLEAN NOT NULL,
  epoch BIGINT NOT NULL,
  created_at DATETIME(6) NOT NULL,
  started_at DATETIME(6) NULL,
  ended_at DATETIME(6) NULL,
  report LONGTEXT NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE INDEX _drover_run_status ON _drover_run (status, number);
CREATE INDEX _drover_run_subject ON _drover_run (subject);
CREATE INDEX _drover_run_ended ON _drover_run (ended_at);
CREATE INDEX _drover_run_task ON _drover_run (folded_task, number);

CREATE TABLE _drover_checkpoint (
  run BIGINT NOT NULL,
  step_number INT NOT NULL,
  step VARCHAR(60) NOT NULL,
  epoch BIGINT NOT NULL,
  phase VARCHAR(20) NOT NULL,
  standing VARCHAR(2000) NOT NULL,
  pending VARCHAR(2000) NULL,
  fingerprint VARCHAR(100) NULL,
  warnings LONGTEXT NULL,
  journal_shape LONGTEXT NULL,
  PRIMARY KEY (run, step_number)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_error (
  run BIGINT NOT NULL,
  step_number INT NOT NULL,
  place BIGINT NOT NULL,
  piece INT NOT NULL,
  serial_number BIGINT NOT NULL,
  bytes LONGBLOB NOT NULL,
  PRIMARY KEY (run, step_number, place, piece)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_journal (
  run BIGINT NOT NULL,
  step_number INT NOT NULL,
  place BIGINT NOT NULL,
  piece INT NOT NULL,
  serial_number BIGINT NOT NULL,
  bytes LONGBLOB NOT NULL,
  PRIMARY KEY (run, step_number, place, piece)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_note (
  run BIGINT NOT NULL,
  step_number INT NOT NULL,
  place BIGINT NOT NULL,
  piece INT NOT NULL,
  serial_number BIGINT NOT NULL,
  bytes LONGBLOB NOT NULL,
  PRIMARY KEY (run, step_number, place, piece)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_event (
  number BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id VARCHAR(36) NOT NULL UNIQUE,
  folded_event VARCHAR(60) NOT NULL,
  raised_at DATETIME(6) NOT NULL,
  body LONGTEXT NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE INDEX _drover_event_name ON _drover_event (folded_event, number);
CREATE INDEX _drover_event_raised ON _drover_event (raised_at);

CREATE TABLE _drover_outbox (
  number BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  reply_to VARCHAR(2000) NULL,
  correlation VARCHAR(2000) NULL,
  event VARCHAR(60) NULL,
  awaited_run BIGINT NULL,
  body LONGTEXT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE INDEX _drover_outbox_awaited ON _drover_outbox (awaited_run, number);

CREATE TABLE _drover_drop (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  watcher VARCHAR(64) NOT NULL,
  path LONGTEXT NOT NULL,
  signature VARCHAR(255) NOT NULL,
  run VARCHAR(36) NOT NULL
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE INDEX _drover_drop_watcher ON _drover_drop (watcher);
