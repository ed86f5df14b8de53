package dev.drover.guess;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.format.FileFormat;
import dev.drover.format.NamedFile;
import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a guess as YAML, with each reason as a comment. Whatever the file says is quoted. */
record ProposalWriter(
    NamedFile file,
    ObjectNode options,
    Map<String, String> reasons,
    Survey survey,
    List<Integer> key) {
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
        - id: read
          type: provider
          file: ${file}
          %s:
      %s
        - id: load
          type: consumer
          from: read
          object: %s
      %s\
      """;

  Proposal write() {
    String table = tableId();
    String task = "load_" + table;
    List<GuessedField> fields = survey.fields();
    String yaml =
        FORM.formatted(
            survey.records(),
            plain(table),
            IntStream.range(0, fields.size())
                .filter(position -> !survey.columns().get(position).isSpare())
                .mapToObj(position -> line(fields.get(position)))
                .collect(joining("\n")),
            key.isEmpty()
                ? "# No likely key tells the records apart, so each load replaces the last."
                : key.stream()
                    .map(position -> plain(fields.get(position).column().id()))
                    .collect(
                        joining(
                            ", ", "key: [", "] # a guess: no two records of the file share it")),
            task,
            quoted(file.name()),
            file.format() == FileFormat.TEXT ? "text" : "excel",
            options
                .propertyStream()
                .map(
                    option ->
                        "      %s: %s%s"
                            .formatted(
                                option.getKey(),
                                option.getValue().isTextual()
                                    ? quoted(option.getValue().asText())
                                    : option.getValue(),
                                comment(reasons.get(option.getKey()))))
                .collect(joining("\n")),
            plain(table),
            consumerOptions());
    return new Proposal(table, task, survey.records(), yaml);
  }

  private String tableId() {
    String stem =
        Identifiers.fold(
                Normalizer.normalize(FilenameUtils.getBaseName(file.name()), Normalizer.Form.NFKD))
            .replaceAll("\\p{M}", "")
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    String id = stem.matches("[a-z].*") ? stem : stem.isEmpty() ? "data" : "data_" + stem;
    return id.substring(0, Math.min(id.length(), LONGEST_TABLE_ID));
  }

  private String consumerOptions() {
    return (key.isEmpty() ? "    clear: true\n" : "")
        + (survey.unreadable() == 0
            ? ""
            : "    onError: {action: skip-record} # %d of the records are malformed or hold error cells\n"
                .formatted(survey.unreadable()));
  }

  private static String line(GuessedField field) {
    Field column = field.column();
    return "  - {id: "
        + plain(column.id())
        + (column.name().equals(column.id()) ? "" : ", name: " + quoted(column.name()))
        + ", type: "
        + field.type().label()
        + (field.length() == null ? "" : ", length: " + field.length())
        + (field.decimals() == null ? "" : ", decimals: " + field.decimals())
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
