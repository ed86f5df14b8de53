package dev.drover.editor.guess;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.format.FileFormat;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a guess as YAML, with each reason as a comment. Whatever the file says is quoted. */
record ProposalWriter(
    GuessedFile file,
    ObjectNode options,
    Map<String, String> reasons,
    List<String> remarks,
    Survey survey,
    @Nullable GuessedField key) {
  private static final int LONGEST_TABLE_ID = 55;
  private static final String FORM =
      """
      # Guessed from all %d records of the file. Look over the types, lengths and comments.
      kind: table
      id: %s
      fields:
      %s
      %s
      ---
      kind: task
      id: %s
      parameters:
        - {id: file, type: file, default: %s}
      steps:
      %s\
        - id: read
          type: provider
          file: ${file}
      %s\
        - id: load
          type: consumer
          from: %s
          object: %s
      %s\
      """;

  /** A consumer would let the later of two records overwrite the earlier. */
  private static final String REFUSE_REPEATS =
      """
        # These two steps make a record bad if its key has come before in the same file.
        - {id: repeats, type: deduplicate, from: read, by: [%1$s]}
        - id: checked
          type: union
          inputs:
            - from: repeats
            - from: repeats.O2
              checks:
                - {where: "False", message: "An earlier record of the file has the same %1$s. Correct it, or change the table's key."}
      """;

  Proposal write() {
    String table = tableId();
    String task = "load_" + table;
    List<GuessedField> fields = survey.fields();
    List<String> ids = fieldIds(fields);
    String keyId = key == null ? null : plain(ids.get(fields.indexOf(key)));
    String yaml =
        FORM.formatted(
            survey.records(),
            plain(table),
            IntStream.range(0, fields.size())
                .filter(position -> !survey.columns().get(position).isSpare())
                .mapToObj(position -> line(ids.get(position), fields.get(position)))
                .collect(joining("\n")),
            key == null
                ? "# No likely key tells enough records apart, so each load replaces the last. To"
                    + " add\n"
                    + "# and update rows instead, give the table a key and remove the consumer's"
                    + " clear."
                : "key: ["
                    + keyId
                    + "] # a guess: it is named like one, and no two records share it",
            task,
            quoted(file.name()),
            Stream.of(
                    remarks.stream(),
                    Stream.of(
                            "The header comes again among the records. The where below leaves it"
                                + " out.")
                        .filter(remark -> survey.repeatsHeader()),
                    survey.doubtful().stream().map(ProposalWriter::doubt),
                    survey.footnotes().stream().map(ProposalWriter::remark))
                .flatMap(Function.identity())
                .distinct()
                .map(remark -> "  # " + remark.replaceAll("[\\p{C}\\u2028\\u2029]", " ") + "\n")
                .collect(joining()),
            (file.entry() == null ? "" : "    entry: " + quoted(file.entry()) + "\n")
                + (file.named() == null ? "" : "    format: " + Binder.spell(file.named()) + "\n")
                + readOptions()
                + where()
                + (key == null ? "" : REFUSE_REPEATS.formatted(plain(key.column().id()))),
            key == null ? "read" : "checked",
            plain(table),
            consumerOptions());
    return new Proposal(table, task, survey.records(), yaml);
  }

  /**
   * Where two headers give one identifier, as {@code Price (€)} and {@code Price ($)} do, the first
   * in a file gets it. No field may have it then, so that both are linked by name.
   */
  private static List<String> fieldIds(List<GuessedField> fields) {
    Map<String, Set<String>> headers = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (GuessedField field : fields) {
      String name = field.column().name();
      taken.add(Identifiers.fold(field.column().id()));
      headers
          .computeIfAbsent(
              Identifiers.fold(Identifiers.fromText(name, 0, new HashSet<>())),
              id -> new HashSet<>())
          .add(Identifiers.fold(name));
    }
    List<String> ids = new ArrayList<>();
    for (GuessedField field : fields) {
      String id = field.column().id();
      boolean isShared =
          !id.matches("FIELD\\d+_*")
              && headers.getOrDefault(Identifiers.fold(id), Set.of()).size() > 1;
      ids.add(isShared ? Identifiers.fromText("", ids.size(), taken) : id);
    }
    return ids;
  }

  private static String doubt(Footnote row) {
    return "Line %d has only %s. It is loaded as a record; if it is a note, leave it out with where."
        .formatted(row.line(), Values.quote(row.label()));
  }

  private static String remark(Footnote note) {
    return "Line %d, %s, looks like a note, units or a total. %s"
        .formatted(
            note.line(),
            Values.quote(note.label()),
            note.isMalformed()
                ? "It is skipped, and listed as a malformed record."
                : "The where below leaves out such rows.");
  }

  private String readOptions() {
    return options.isEmpty()
        ? ""
        : options
            .propertyStream()
            .map(
                option ->
                    "      %s: %s%s\n"
                        .formatted(
                            option.getKey(),
                            option.getValue().isTextual()
                                ? quoted(option.getValue().asText())
                                : option.getValue(),
                            comment(reasons.get(option.getKey()))))
            .collect(joining("", "    " + file.format().key() + ":\n", ""));
  }

  private String where() {
    String formula =
        survey.conditions().map(condition -> "NOT (" + condition + ")").collect(joining(" AND "));
    return formula.isEmpty() ? "" : "    where: " + quoted(formula) + "\n";
  }

  private String tableId() {
    String stem =
        Identifiers.fold(
                Normalizer.normalize(
                    FilenameUtils.getBaseName(FileFormat.withoutGzip(file.name())),
                    Normalizer.Form.NFKD))
            .replaceAll("\\p{M}", "")
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    String id = stem.matches("[a-z].*") ? stem : stem.isEmpty() ? "data" : "data_" + stem;
    return id.substring(0, Math.min(id.length(), LONGEST_TABLE_ID));
  }

  private String consumerOptions() {
    long bad =
        survey.unreadable() + survey.footnotes().stream().filter(Footnote::isMalformed).count();
    return (key == null ? "    clear: true\n" : "")
        + (bad == 0
            ? ""
            : "    onError: {action: skip-record} # %d of the records are malformed or hold error cells\n"
                .formatted(bad));
  }

  private static String line(String id, GuessedField field) {
    Field column = field.column();
    return "  - {id: "
        + plain(id)
        + (column.name().equals(id) ? "" : ", name: " + quoted(column.name()))
        + ", type: "
        + field.type().label()
        + (field.length() == null ? "" : ", length: " + field.length())
        + (field.type() == FieldType.REAL && column.decimals() != Field.UNLIMITED
            ? ", decimals: " + column.decimals()
            : "")
        + "}"
        + comment(field.remark());
  }

  private static String comment(@Nullable String remark) {
    return remark == null ? "" : " # " + remark;
  }

  private static String plain(String id) {
    return id.matches("(?i)null|true|false") ? quoted(id) : id;
  }

  private static String quoted(String text) {
    DumperOptions style = new DumperOptions();
    style.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
    style.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    style.setSplitLines(false);
    return new Yaml(style).dump(text).strip();
  }
}
