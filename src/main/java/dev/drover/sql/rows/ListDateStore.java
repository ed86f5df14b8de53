package dev.drover.sql.rows;

import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list dates of one table. They change in the transactions of its rows. */
public interface ListDateStore {
  /** Those of one scope or of all, in ascending order. */
  List<ListDate> read(@Nullable String scope) throws SQLException;

  /** Those of any scope that lie after the period's start and before its end. */
  List<ListDate> within(Period period) throws SQLException;

  /** The greatest {@link ListDate#lastWrite} of any scope, or 0. */
  long lastWrite() throws SQLException;

  void add(ListDate date) throws SQLException;

  void remove(ListDate date) throws SQLException;
}
