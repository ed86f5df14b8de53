package dev.drover.guess;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.format.ExcelOptions;
import dev.drover.format.FileFormat;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.TextOptions;
import dev.drover.provider.ColumnRequest;
import dev.drover.provider.FileSource;
import dev.drover.provider.Layout;
import dev.drover.provider.RecordSource;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.step.Workspace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table and a task for a file, worked out by reading all of it as a provider would. */
public final class Guess {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private final NamedFile file;
  private final Workspace workspace;

  /** The provider's text or excel options. */
  private final ObjectNode options;

  private final Map<String, String> reasons = new HashMap<>();

  /** The options that are given stand, and the others are guessed. */
  public Guess(NamedFile file, ObjectNode given, Workspace workspace) {
    this.file = file;
    this.options = given.deepCopy();
    this.workspace = workspace;
  }

  public Proposal make() throws IOException {
    Layout layout = Layout.of(file, text(), excel(), workspace);
    RawRow top = layout.top();
    if (top == null) {
      // It refuses a file that only seemed empty, with the reason.
      open();
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          file.name() + " has no rows to guess from." + (isText() ? "" : " Choose another sheet."));
    }
    if (layout.delimiter() != null) {
      suppose("delimiter", layout.delimiter(), "it splits the rows most evenly");
    }
    boolean isHeaderOpen = !options.has("header");
    suppose(
        "header",
        top.number(),
        layout.hasTitle()
            ? "the rows above it look like a title"
            : "the first row seems to name the columns");
    RecordSource source = open();
    Survey survey = new Survey(source);
    if (isHeaderOpen && !layout.hasTitle() && looksLikeARecord(top, survey)) {
      options.remove("header");
      suppose("header", false, "the first row looks like a record");
      source = open();
      survey = new Survey(source);
    }
    int optionsRead = options.size();
    if (!survey.decimal().isEmpty()) {
      suppose("decimal", survey.decimal(), "only this mark fits all the numbers");
    }
    if (!survey.dateFormat().isEmpty()) {
      suppose("dateFormat", survey.dateFormat(), "only this order fits all the dates");
    }
    // A key's values are read as the task will read them.
    RecordSource settled = options.size() == optionsRead ? source : open();
    return new ProposalWriter(
            file,
            options,
            reasons,
            survey,
            new KeyFinder(settled, survey, workspace.scratch()).find())
        .write();
  }

  /** It has a number or date wherever the rows below do. Years may well name columns, though. */
  private static boolean looksLikeARecord(RawRow top, Survey survey) {
    List<GuessedField> fields = survey.fields();
    List<String> texts = top.texts();
    List<Integer> typed =
        IntStream.range(0, Math.min(fields.size(), texts.size()))
            .filter(
                position ->
                    (survey.records() == 0 || !fields.get(position).type().isText())
                        && !texts.get(position).isEmpty())
            .boxed()
            .toList();
    return typed.stream()
            .allMatch(position -> texts.get(position).matches("[-+]?\\d[\\d\\s.,:/T-]*"))
        && !typed.stream().allMatch(position -> YEAR.matcher(texts.get(position)).matches());
  }

  private void suppose(String option, Object value, String reason) {
    if (!options.has(option)) {
      options.set(option, Json.MAPPER.valueToTree(value));
      reasons.put(option, reason);
    }
  }

  private RecordSource open() {
    return new FileSource(
        "read", List.of(file), text(), excel(), ColumnRequest.EVERYTHING, workspace);
  }

  private boolean isText() {
    return file.format() == FileFormat.TEXT;
  }

  private TextOptions text() {
    return bound(TextOptions.class, isText(), TextOptions::check);
  }

  private ExcelOptions excel() {
    return bound(ExcelOptions.class, !isText(), ExcelOptions::check);
  }

  private <T> T bound(Class<T> type, boolean applies, BiConsumer<T, Place> check) {
    Place place = Place.root();
    T bound = Binder.bind(applies ? options : Json.object(), type, place);
    check.accept(bound, place);
    place.refuseIfProblems();
    return bound;
  }
}
