-- The text of a definition that was saved as YAML, with its comments.
ALTER TABLE _drover_object ADD COLUMN yaml LONGTEXT NULL;

-- JSON: the records that went along each link of a chain, on the chain's first step.
ALTER TABLE _drover_checkpoint ADD COLUMN links LONGTEXT NULL;
