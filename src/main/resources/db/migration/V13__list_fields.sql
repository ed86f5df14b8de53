-- The fields that each list has given, so that a list which lacks one says null in any order.
ALTER TABLE _drover_list_date ADD COLUMN IF NOT EXISTS field_ids TEXT;
