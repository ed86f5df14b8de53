package dev.drover.http.download;

import dev.drover.definition.Binder;
import dev.drover.format.registry.ListFormat;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.core.Response;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Replies that are a whole list as a file. */
@ApplicationScoped
public class ListDownloads {
  private final ScratchSpace scratchSpace;
  private final Limits limits;

  ListDownloads(ScratchSpace scratchSpace, Settings settings) {
    this.scratchSpace = scratchSpace;
    this.limits = settings.limit();
  }

  /** The file is named after the stem. */
  public Response of(String extension, String stem, Function<Scratch, ListFormat.Listing<?>> list)
      throws IOException {
    ListFormat format = ListFormat.of(extension);
    return Downloads.of(
            scratchSpace,
            scratch -> {
              Path file = scratch.newFile();
              try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                format.write(list.apply(scratch), out, limits, scratch);
              }
              return file;
            })
        .type(format.mediaType())
        .header(
            "Content-Disposition",
            format == ListFormat.HTML
                ? "inline"
                : Downloads.attachment(stem + "." + Binder.spell(format)))
        .build();
  }
}
