package dev.drover.http;

import dev.drover.definition.Binder;
import dev.drover.editor.Outline.PortField;
import dev.drover.record.Values;
import dev.drover.record.row.PeriodFields;
import dev.drover.repository.DataObject;
import dev.drover.repository.DictionaryDefinition.PeriodNames;
import dev.drover.repository.ObjectStore;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** What an object holds, which the definition of a shortcut or an existing table does not say. */
@Path("/api/objects/{id}/layout")
public class LayoutResource {
  /** The kind is table, dictionary or document. */
  public record Layout(
      String kind,
      List<PortField> fields,
      List<String> key,
      @Nullable String parent,
      @Nullable PeriodNames period,
      @Nullable String fileName,
      @Nullable String format) {}

  private final ObjectStore store;

  LayoutResource(ObjectStore store) {
    this.store = store;
  }

  @GET
  @Operation(summary = "The fields, key, parent and period of an object, or its file name")
  public Layout get(@RestPath String id) {
    DataObject object = store.catalog().resolve(id);
    return object instanceof DataObject.Document document
        ? new Layout(
            "document",
            List.of(),
            List.of(),
            null,
            null,
            document.fileName(),
            document.format() == null ? null : Binder.spell(document.format()))
        : of((DataObject.Rows) object);
  }

  private static Layout of(DataObject.Rows rows) {
    List<String> ids = rows.table().fields().ids();
    PeriodFields period = rows.table().period();
    return new Layout(
        rows.isDictionary() ? "dictionary" : "table",
        PortField.of(rows.table().fields()),
        rows.table().key().stream().map(ids::get).toList(),
        rows.parent() < 0 ? null : ids.get(rows.parent()),
        period == null
            ? null
            : new PeriodNames(
                ids.get(period.start()),
                ids.get(period.end()),
                Values.textOrNull(period.open()),
                period.current() < 0 ? null : ids.get(period.current())),
        null,
        null);
  }
}
