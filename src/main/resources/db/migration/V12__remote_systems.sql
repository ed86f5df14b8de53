-- JSON: the webhook or mail address that a message is for. Null for one that goes to the broker.
ALTER TABLE _drover_outbox ADD COLUMN receiver VARCHAR(4000) NULL;

-- The connection behind which the file that started a run was dropped.
ALTER TABLE _drover_run ADD COLUMN dropped_connection VARCHAR(60) NULL;

-- Where a remote file is being moved to, and until when (in milliseconds since 1970) one instance alone may do that.
ALTER TABLE _drover_drop ADD COLUMN moving_to VARCHAR(4000) NULL;
ALTER TABLE _drover_drop ADD COLUMN moving_until BIGINT NOT NULL DEFAULT 0;
