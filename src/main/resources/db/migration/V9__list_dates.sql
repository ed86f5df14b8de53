-- The dates for which `snapshot` has loaded each dictionary and scope.
-- A load from a linked repository may have made the table already.
CREATE TABLE IF NOT EXISTS _drover_list_date (
  table_name VARCHAR(128) NOT NULL,
  scope_digest VARCHAR(64) NOT NULL,
  list_date BIGINT NOT NULL,
  scope TEXT NOT NULL,
  serial_number BIGINT NOT NULL,
  last_write BIGINT NOT NULL,
  had_rows BOOLEAN NOT NULL,
  PRIMARY KEY (table_name, scope_digest, list_date)
) /*! ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin */;
