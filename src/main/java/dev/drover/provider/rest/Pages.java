package dev.drover.provider.rest;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Binder;
import dev.drover.definition.Place;
import dev.drover.format.FormatContext;
import dev.drover.format.FormatReader;
import dev.drover.format.Grid;
import dev.drover.format.HeaderRequest;
import dev.drover.format.NamedFile;
import dev.drover.format.ReadOptions;
import dev.drover.format.json.JsonOptions;
import dev.drover.format.nested.NestedGrid;
import dev.drover.format.nested.NestedReader;
import dev.drover.format.nested.NestedRecord;
import dev.drover.format.registry.FormatOptions;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A server's replies, each in a file. One thread adds them, and others may wait to read them. */
final class Pages implements Iterable<Pages.Page> {
  /** One reply. */
  record Page(NamedFile file, NestedReader reader, boolean isXml) {}

  /** A page, and the one after it once that is known. Null stands for the end. */
  private record Chain(Page page, CompletableFuture<@Nullable Chain> rest) {}

  private final String name;
  private final FormatOptions<FormatReader> options;
  private final Workspace workspace;
  private final List<Page> pages = new ArrayList<>();
  private final Path packed;
  private final CompletableFuture<@Nullable Chain> head = new CompletableFuture<>();
  private CompletableFuture<@Nullable Chain> tail = head;

  Pages(String name, FormatOptions<FormatReader> options, Workspace workspace) {
    this.name = name;
    this.options = options;
    this.workspace = workspace;
    this.packed = workspace.scratch().newFile();
  }

  /** The reply as the next page. Nobody reads it before it is added. */
  Page next(Path body, boolean isXml) {
    FormatReader reader = options.forFile(isXml ? "reply.xml" : "reply.json");
    if (!(reader instanceof NestedReader nested)) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "A request reads JSON or XML. For another format, give file in its place.");
    }
    return new Page(
        new NamedFile(
            body, "%s, page %d (%s)".formatted(name, pages.size() + 1, isXml ? "XML" : "JSON")),
        nested,
        isXml);
  }

  void add(Page page) {
    pages.add(page);
    Chain added = new Chain(page, new CompletableFuture<>());
    tail.complete(added);
    tail = added.rest;
  }

  /** Whoever waits for a further page gets the failure, if there is one. */
  void end(@Nullable Throwable failure) {
    if (failure == null) {
      tail.complete(null);
    } else {
      tail.completeExceptionally(failure);
    }
  }

  /** It waits for each. */
  @Override
  public Iterator<Page> iterator() {
    return Stream.iterate(head.join(), Objects::nonNull, chain -> requireNonNull(chain).rest.join())
        .map(chain -> requireNonNull(chain).page)
        .iterator();
  }

  /** All of them in one file, once that is written. */
  NamedFile asFile() {
    return new NamedFile(packed, name);
  }

  /** It reads {@link #asFile} as one list of records, whose columns are those of all the pages. */
  FormatReader reader() {
    Iterator<Page> all = iterator();
    NestedReader first = all.hasNext() ? all.next().reader : Binder.defaults(JsonOptions.class);
    return new FormatReader() {
      @Override
      public ReadOptions common() {
        return first.common();
      }

      @Override
      public void check(Place place) {}

      @Override
      public List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context) {
        NestedGrid.Reading one = first.reading(file, context.limits());
        return List.of(
            new NestedGrid(
                asFile(),
                new NestedGrid.Reading(
                    Pages.this::records, one.values(), one.expand(), one.repeatsElements(), false),
                request,
                context));
      }
    };
  }

  long countRecords() {
    return pages.stream()
        .mapToLong(page -> Uncheck.get(() -> page.reader.count(page.file, workspace.limits())))
        .sum();
  }

  private Cursor<NestedRecord> records() {
    Iterator<Page> rest = iterator();
    return new Cursor<>() {
      private Cursor<NestedRecord> current = Cursor.over(Collections.emptyIterator());

      @Override
      protected @Nullable NestedRecord fetch() throws IOException {
        while (!current.hasNext() && rest.hasNext()) {
          current = recordsOf(rest.next());
        }
        return current.hasNext() ? current.next() : null;
      }

      @Override
      protected void release() {
        current.close();
      }
    };
  }

  Cursor<NestedRecord> recordsOf(Page page) throws IOException {
    return page.reader.reading(page.file, workspace.limits()).records().get();
  }
}
