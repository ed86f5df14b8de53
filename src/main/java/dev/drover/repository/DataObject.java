package dev.drover.repository;

import dev.drover.format.registry.FileFormats;
import dev.drover.sql.Database;
import dev.drover.sql.SqlTable;
import dev.drover.sql.ddl.TableLayout;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object that holds records, with any shortcut to it followed. */
public sealed interface DataObject {
  /** The identifier in the repository that holds it. */
  String id();

  Database database();

  /**
   * A table or dictionary.
   *
   * @param parent the position of a hierarchy's parent field, or -1
   * @param layout null for a table that Drover did not make
   * @param formulas of the fields that have one, by position
   */
  record Rows(
      String id,
      SqlTable table,
      boolean isDictionary,
      int parent,
      @Nullable TableLayout layout,
      Map<Integer, String> formulas)
      implements DataObject {
    @Override
    public Database database() {
      return table.database();
    }
  }

  /** A document. */
  record Document(String id, String fileName, @Nullable FileFormats format, Database database)
      implements DataObject {
    public Content content() {
      return Content.ofDocument(database, id);
    }
  }
}
