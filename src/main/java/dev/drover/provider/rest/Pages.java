package dev.drover.provider.rest;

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
import dev.drover.repository.Content;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A server's replies, each in a file, and all of them in one that can be kept with a run. */
final class Pages {
  /** One reply. */
  record Page(NamedFile file, NestedReader reader, boolean isXml) {}

  private final String name;
  private final FormatOptions<FormatReader> options;
  private final Workspace workspace;
  private final List<Page> pages = new ArrayList<>();
  private final Path packed;

  Pages(String name, FormatOptions<FormatReader> options, Workspace workspace) {
    this.name = name;
    this.options = options;
    this.workspace = workspace;
    this.packed = workspace.scratch().newFile();
  }

  Page add(Path body, boolean isXml) {
    FormatReader reader = options.forFile(isXml ? "reply.xml" : "reply.json");
    if (!(reader instanceof NestedReader nested)) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "A request reads JSON or XML. For another format, give file in its place.");
    }
    Page page =
        new Page(
            new NamedFile(
                body, "%s, page %d (%s)".formatted(name, pages.size() + 1, isXml ? "XML" : "JSON")),
            nested,
            isXml);
    pages.add(page);
    return page;
  }

  /**
   * Takes them from where an earlier attempt has kept them, or else has them fetched, and keeps
   * them.
   *
   * @param opening reads them for the first time, while the repository stores them
   */
  <T> T fill(@Nullable Content kept, Runnable fetching, Supplier<T> opening) {
    if (kept != null && kept.copyTo(packed)) {
      Uncheck.run(this::unpack);
      return opening.get();
    }
    fetching.run();
    Uncheck.run(this::pack);
    if (kept == null) {
      return opening.get();
    }
    CompletableFuture<Void> keeping =
        CompletableFuture.runAsync(
            () -> kept.replaceWith(packed), work -> new Thread(work, "drover-pages").start());
    try {
      return opening.get();
    } finally {
      await(keeping);
    }
  }

  private static void await(CompletableFuture<Void> keeping) {
    try {
      keeping.join();
    } catch (CompletionException e) {
      throw DroverException.from(e);
    }
  }

  private void pack() throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(packed)))) {
      out.writeInt(pages.size());
      for (Page page : pages) {
        out.writeBoolean(page.isXml);
        out.writeLong(Files.size(page.file.path()));
        Files.copy(page.file.path(), out);
      }
    }
  }

  private void unpack() throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(packed)))) {
      for (int left = in.readInt(); left > 0; left--) {
        Path body = workspace.scratch().newFile();
        add(body, in.readBoolean());
        try (OutputStream out = Files.newOutputStream(body)) {
          IOUtils.copyLarge(in, out, 0, in.readLong());
        }
      }
    }
  }

  NamedFile asFile() {
    return new NamedFile(packed, name);
  }

  /** It reads {@link #asFile} as one list of records, whose columns are those of all the pages. */
  FormatReader reader() {
    NestedReader first = pages.isEmpty() ? Binder.defaults(JsonOptions.class) : pages.get(0).reader;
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
                file,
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
    Iterator<Page> rest = pages.iterator();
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
