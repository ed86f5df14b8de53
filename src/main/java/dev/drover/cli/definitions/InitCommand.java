package dev.drover.cli.definitions;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Exit;
import dev.drover.definition.Json;
import dev.drover.format.FileFormat;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover init}. */
@Command(
    name = "init",
    description =
        "Write a table and a task that load a file, guessed from its content, or the definitions"
            + " that copy a database.",
    footer = {
      "%nFor example:",
      "  drover init prices.csv",
      "  drover init --from shop --to dwh --out copy"
    })
public final class InitCommand extends ClientCommand {
  @CommandLine.Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Text, a workbook, JSON, XML or Parquet, packed or not.")
  @Nullable Path file;

  @CommandLine.ArgGroup(exclusive = false)
  @Nullable SchemaInit schema;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description =
          "Where to write. By default beside the file, as its name with .yaml. With --from, a"
              + " folder.")
  @Nullable Path out;

  @Option(
      names = "--encoding",
      description = "The encoding of a text file that is not UTF-8, such as windows-1252.")
  @Nullable String encoding;

  @Option(names = "--delimiter", description = "The delimiter, if the guess is wrong.")
  @Nullable String delimiter;

  @Option(
      names = "--header",
      paramLabel = "ROW",
      description =
          "The header's row number, its rows as 3,4, or false for none, if the guess is wrong.")
  @Nullable String header;

  @Option(
      names = "--sheet",
      description =
          "A workbook's sheet, by name or position. By default the one that looks most like a"
              + " table.")
  @Nullable String sheet;

  @Option(names = "--range", description = "The cells of the sheet to read, such as A5:F15.")
  @Nullable String range;

  @Option(names = "--format", description = "The format, if the extension does not tell it.")
  @Nullable String format;

  @Option(names = "--records", description = "The path of the records in JSON or XML.")
  @Nullable String records;

  @Option(
      names = "--expand",
      description = "A list in each JSON or XML record, whose items each give a record.")
  @Nullable String expand;

  @Override
  protected @Nullable Path prepare() {
    if ((file == null) == (schema == null)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "Give either a file, or --from and --to.");
    } else if (schema != null
        && Stream.of(encoding, delimiter, header, sheet, range, format, records, expand)
            .anyMatch(Objects::nonNull)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "With --from, only --to, --tables and --out apply. Remove the options for files.");
    } else if (file != null && !Files.isRegularFile(file)) {
      throw new DroverException(ErrorCode.NOT_FOUND, "There is no file " + file + ".");
    } else if (Files.exists(target())) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          target() + " is there already. Remove it, or choose another with --out.");
    } else if (!mayWriteIn(folderOf(target()))) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "Nothing can be written in " + folderOf(target()) + ". Choose another place with --out.");
    }
    return null;
  }

  /** The folder for a schema's definitions is made if need be. */
  private boolean mayWriteIn(Path folder) {
    if (schema != null && !Files.exists(folder)) {
      return mayWriteIn(folderOf(folder));
    }
    return Files.isDirectory(folder) && Files.isWritable(folder);
  }

  private Path target() {
    if (file == null) {
      return SchemaInit.fileIn(out);
    }
    String name = FilenameUtils.getBaseName(FileFormat.withoutGzip(file.toString())) + ".yaml";
    return out == null
        ? file.resolveSibling(name)
        : Files.isDirectory(out) ? out.resolve(name) : out;
  }

  private static Path folderOf(Path path) {
    return requireNonNull(path.toAbsolutePath().normalize().getParent());
  }

  @Override
  protected int talk(Client client) throws IOException {
    return schema == null ? proposeLoad(client, requireNonNull(file)) : proposeCopy(client, schema);
  }

  private int proposeCopy(Client client, SchemaInit copy) throws IOException {
    JsonNode proposal = copy.write(client, target());
    if (json) {
      System.out.println(Json.write(proposal));
      return Exit.SUCCEEDED;
    }
    proposal.path("notes").forEach(note -> System.out.println(note.asText()));
    int tables = proposal.path("tables").size();
    System.out.printf(
        "Wrote %s, which copies %d %s. Look it over, then run it:%n  drover run %s --task %s%s%n",
        target(),
        tables,
        tables == 1 ? "table" : "tables",
        forShell(out == null ? "." : out.toString()),
        proposal.path("task").asText(),
        server == null ? "" : " --server " + server);
    return Exit.SUCCEEDED;
  }

  private int proposeLoad(Client client, Path file) throws IOException {
    // A task reads only below its own folder, so a file elsewhere is given to each run.
    boolean isBelow = folderOf(file).startsWith(folderOf(target()));
    Path name =
        isBelow
            ? folderOf(target()).relativize(file.toAbsolutePath().normalize())
            : file.getFileName();
    ObjectNode proposal =
        (ObjectNode)
            client.postFile(
                "/api/tasks/guess"
                    + Client.query(
                        "name",
                        name.toString(),
                        "encoding",
                        encoding,
                        "delimiter",
                        delimiter,
                        "header",
                        header,
                        "sheet",
                        sheet,
                        "range",
                        range,
                        "format",
                        format,
                        "records",
                        records,
                        "expand",
                        expand),
                file);
    Files.writeString(target(), proposal.path("yaml").asText(), StandardOpenOption.CREATE_NEW);
    System.out.println(
        json
            ? Json.write(proposal.put("file", target().toString()))
            : "Wrote %s, with the table %s for %d records. Look it over, then load it:%n  drover run %s%s"
                .formatted(
                    target(),
                    proposal.path("table").asText(),
                    proposal.path("records").asLong(),
                    forShell(target().toString()),
                    isBelow ? "" : " -p " + forShell("file=" + file)));
    return Exit.SUCCEEDED;
  }

  private static String forShell(String word) {
    return word.matches("[\\w./=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
