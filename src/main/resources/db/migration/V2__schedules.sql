-- The tables of Quartz's clustered job store. Its statements spell their names in upper case.

CREATE TABLE _drover_cron_JOB_DETAILS (
  sched_name VARCHAR(120) NOT NULL,
  job_name VARCHAR(190) NOT NULL,
  job_group VARCHAR(190) NOT NULL,
  description VARCHAR(250),
  job_class_name VARCHAR(250),
  is_durable BOOLEAN,
  is_nonconcurrent BOOLEAN,
  is_update_data BOOLEAN,
  requests_recovery BOOLEAN,
  job_data BLOB,
  PRIMARY KEY (sched_name, job_name, job_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  job_name VARCHAR(190),
  job_group VARCHAR(190),
  calendar_name VARCHAR(190),
  description VARCHAR(250),
  next_fire_time BIGINT,
  prev_fire_time BIGINT,
  start_time BIGINT,
  end_time BIGINT,
  priority INT,
  misfire_instr INT,
  trigger_state VARCHAR(16),
  trigger_type VARCHAR(16),
  job_data BLOB,
  PRIMARY KEY (sched_name, trigger_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_SIMPLE_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  repeat_count BIGINT,
  repeat_interval BIGINT,
  times_triggered BIGINT,
  PRIMARY KEY (sched_name, trigger_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_CRON_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  cron_expression VARCHAR(1000),
  time_zone_id VARCHAR(80),
  PRIMARY KEY (sched_name, trigger_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_SIMPROP_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  str_prop_1 VARCHAR(512),
  str_prop_2 VARCHAR(512),
  str_prop_3 VARCHAR(512),
  int_prop_1 INT,
  int_prop_2 INT,
  long_prop_1 BIGINT,
  long_prop_2 BIGINT,
  dec_prop_1 DECIMAL(13, 4),
  dec_prop_2 DECIMAL(13, 4),
  bool_prop_1 BOOLEAN,
  bool_prop_2 BOOLEAN,
  PRIMARY KEY (sched_name, trigger_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_BLOB_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  blob_data BLOB,
  PRIMARY KEY (sched_name, trigger_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_CALENDARS (
  sched_name VARCHAR(120) NOT NULL,
  calendar_name VARCHAR(190) NOT NULL,
  calendar BLOB,
  PRIMARY KEY (sched_name, calendar_name)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_PAUSED_TRIGGER_GRPS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  PRIMARY KEY (sched_name, trigger_group)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_FIRED_TRIGGERS (
  sched_name VARCHAR(120) NOT NULL,
  trigger_name VARCHAR(190) NOT NULL,
  trigger_group VARCHAR(190) NOT NULL,
  entry_id VARCHAR(95) NOT NULL,
  instance_name VARCHAR(190),
  job_name VARCHAR(190),
  job_group VARCHAR(190),
  fired_time BIGINT,
  sched_time BIGINT,
  priority INT,
  state VARCHAR(16),
  is_nonconcurrent BOOLEAN,
  requests_recovery BOOLEAN,
  PRIMARY KEY (sched_name, entry_id)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_SCHEDULER_STATE (
  sched_name VARCHAR(120) NOT NULL,
  instance_name VARCHAR(190) NOT NULL,
  last_checkin_time BIGINT,
  checkin_interval BIGINT,
  PRIMARY KEY (sched_name, instance_name)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;

CREATE TABLE _drover_cron_LOCKS (
  sched_name VARCHAR(120) NOT NULL,
  lock_name VARCHAR(40) NOT NULL,
  PRIMARY KEY (sched_name, lock_name)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin */;
