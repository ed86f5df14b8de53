package dev.drover.editor.guess;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.format.Delimiter;
import dev.drover.format.FormatReader;
import dev.drover.format.Header;
import dev.drover.format.Layout;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.text.TextOptions;
import dev.drover.provider.file.FileSource;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnRequest;
import dev.drover.step.source.RecordSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table and a task for a file, worked out by reading all of it as a provider would. */
public final class Guess {

  private static final int MOST_NAMED = 30;

  private GuessedFile file;
  private final Workspace workspace;

  /** The provider's options for its format. */
  private final ObjectNode options;

  private final Map<String, String> reasons = new HashMap<>();

  /** What the reader should know of the rows and sheets that are left out. */
  private final List<String> remarks = new ArrayList<>();

  /** The options that are given stand, and the others are guessed. */
  public Guess(GuessedFile file, ObjectNode given, Workspace workspace) {
    this.file = file;
    this.options = given.deepCopy();
    this.workspace = workspace;
  }

  public Proposal make() throws IOException {
    if (file.files().size() > 1) {
      file = file.alike(this::columnsOf);
    }
    remarkOnUnread("These files of the archive are not read: ", file.leftOut());
    Layout layout = reader().guess(file.first(), workspace.formats());
    return layout == null ? ofNamedColumns() : ofTable(layout);
  }

  /** Equal for files that one task can read. Null for an empty one, which fits any. */
  private @Nullable Object columnsOf(NamedFile one) {
    Guess alone =
        new Guess(
            new GuessedFile(file.name(), List.of(one), null, file.named(), List.of()),
            options,
            workspace);
    try {
      Layout layout = reader().guess(one, workspace.formats());
      if (layout == null) {
        alone.supposeRecords();
        Fields columns = alone.open().columns();
        return columns.size() == 0
            ? null
            : columns.list().stream().map(Field::name).map(Header::gist).sorted().toList();
      }
      RawRow top = layout.top();
      if (top == null) {
        return null;
      }
      return layout.startsWithRecord() || options.path("header").equals(BooleanNode.FALSE)
          ? (Object) top.cells().length
          : top.texts().stream()
              .filter(text -> !text.isEmpty())
              .map(Header::gist)
              .sorted()
              .toList();
    } catch (IOException e) {
      throw one.cannotBeRead(e);
    }
  }

  private void remarkOnUnread(String opening, List<String> names) {
    if (!names.isEmpty()) {
      remarks.add(
          names.stream()
              .limit(MOST_NAMED)
              .map(Values::quote)
              .collect(
                  joining(
                      ", ",
                      opening,
                      names.size() > MOST_NAMED
                          ? " and %d more.".formatted(names.size() - MOST_NAMED)
                          : ".")));
    }
  }

  private void supposeRecords() throws IOException {
    if (!options.has("records")) {
      reader()
          .guessRecords(file.first(), workspace.formats())
          .ifPresent(
              path ->
                  suppose(
                      "records", path, "the records seem to be there. Nothing outside it is read"));
    }
  }

  private Proposal ofNamedColumns() throws IOException {
    supposeRecords();
    RecordSource source = open();
    remarkOnUnread(
        "These are outside the records, and are not read: ",
        reader().besideRecords(file.first(), workspace.formats()));
    if (source.columns().size() == 0) {
      Iterator<DataRecord> records = source.records();
      Fault first = records.hasNext() ? records.next().fault() : null;
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          file.name()
              + " has no records to guess from."
              + (first == null ? "" : " " + first.message()));
    }
    Survey survey = new Survey(source, false, false);
    return new ProposalWriter(file, options, reasons, remarks, survey, settleValues(source, survey))
        .write();
  }

  /** Chooses the decimal mark and the date pattern. Gives the key, or null. */
  private @Nullable GuessedField settleValues(RecordSource source, Survey survey) {
    if (file.files().size() > 1) {
      // As the task would, this refuses a file that lacks a column.
      open(new ColumnRequest(null, Set.copyOf(source.columns().ids()), false));
    }
    int optionsRead = options.size();
    if (!survey.decimal().isEmpty()) {
      suppose("decimal", survey.decimal(), "only this mark fits all the numbers");
    }
    if (!survey.dateFormat().isEmpty()) {
      suppose("dateFormat", survey.dateFormat(), "only this order fits all the dates");
    }
    // A key's values are read as the task will read them.
    return new KeyFinder(
            options.size() == optionsRead ? source : open(), survey, workspace.scratch())
        .find();
  }

  private Proposal ofTable(Layout first) throws IOException {
    Layout layout = first;
    if (layout.worksheets().size() > 1 && !options.has("sheet")) {
      layout = chooseSheet(layout.worksheets());
    }
    RawRow top = layout.top();
    if (top == null) {
      // It refuses a file that only seemed empty, with the reason.
      open();
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          file.name() + " has no rows to guess from." + (isText() ? "" : " Choose another sheet."));
    }
    Delimiter delimiter = layout.delimiter();
    if (delimiter != null) {
      suppose("delimiter", String.valueOf(delimiter.mark()), "it splits the rows most evenly");
    }
    boolean isHeaderOpen = !options.has("header");
    MergedLayout merged = MergedLayout.of(layout, top);
    if (isHeaderOpen && merged.headerRows().size() > 1 && !layout.startsWithRecord()) {
      if (merged.isInDoubt()) {
        throw new DroverException(
            ErrorCode.UNREADABLE_FILE,
            "%s, line %d: this could be part of the header or a record. Set the header option to the header's row, or to its rows, such as %d,%d."
                .formatted(file.name(), merged.last(), merged.last() - 1, merged.last()));
      }
      suppose("header", merged.headerRows(), "merged cells join these rows");
      isHeaderOpen = false;
    } else if (isHeaderOpen) {
      supposeHeader(layout, top);
    }
    if (delimiter != null
        && delimiter.isSpaced()
        && options.path("header").equals(BooleanNode.FALSE)) {
      suppose("trim", true, "a space follows each delimiter");
    }
    RecordSource source = open();
    List<Integer> filledDown = merged.filledDown();
    if (!filledDown.equals(merged.mergedDown())) {
      suppose("fillMerged", true, "cells are merged downward, and other gaps are to stay empty");
      source = open();
    } else if (!filledDown.isEmpty()) {
      suppose(
          "fillDown",
          filledDown.stream().map(source.columns()::get).map(Field::name).toList(),
          "their cells are merged downward");
      source = open();
    }
    Survey survey = new Survey(source, true, options.has("fillDown"));
    Optional<String> footer = survey.footer();
    if (footer.isPresent() && !options.has("footer")) {
      suppose("footer", footer.get(), "from this row on there are only notes or totals");
      RecordSource shorter = open();
      Survey without = new Survey(shorter, true, options.has("fillDown"));
      if (without.records() == survey.records()) {
        source = shorter;
        survey = without;
      } else {
        options.remove("footer");
      }
    }
    Footnote mistaken = survey.noteLikeARecord(source);
    if (mistaken != null) {
      suppose("footer", survey.lastNotes(), "a record above reads like the note or total there");
      long records = survey.records();
      source = open();
      survey = new Survey(source, true, options.has("fillDown"));
      if (survey.records() != records || survey.noteLikeARecord(source) != null) {
        throw new DroverException(
            ErrorCode.UNREADABLE_FILE,
            "%s: line %d, %s, looks like a note or total, and nothing tells it from a record. Take it out of the file, or reword it."
                .formatted(file.name(), mistaken.line(), Values.quote(mistaken.label())));
      }
    }

    DataRecord misfit = survey.misfit();
    if (isHeaderOpen && misfit != null) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "Most records do not fit line %d, which seems to be the header. %s: %s If the header is elsewhere, set the header option to its row; else give it one name for each column."
              .formatted(
                  top.number(),
                  misfit.origin().describe(),
                  requireNonNull(misfit.fault()).message()));
    }

    GuessedField key = settleValues(source, survey);
    if (isHeaderOpen && !layout.startsWithRecord() && layout.isFoundByItsNames()) {
      // A later file may have more or fewer lines above it.
      options.remove("header");
      remarks.add(
          "The header is found by its names. In this file it is line %d: %s."
              .formatted(top.number(), reasons.get("header")));
    }
    return new ProposalWriter(file, options, reasons, remarks, survey, key).write();
  }

  private Layout layout() throws IOException {
    return requireNonNull(reader().guess(file.first(), workspace.formats()));
  }

  private Layout chooseSheet(List<String> names) throws IOException {
    String chosen = names.get(0);
    long best = -1;
    for (String name : names.subList(0, Math.min(names.size(), SheetChoice.SHEETS_COMPARED))) {
      options.put("sheet", name);
      long score = SheetChoice.score(layout());
      if (score > best) {
        best = score;
        chosen = name;
      }
    }
    options.put("sheet", chosen);
    reasons.put("sheet", "it looks most like a table of records");
    remarkOnUnread(
        "These sheets are not read: ",
        names.stream().filter(Predicate.not(chosen::equals)).toList());
    return layout();
  }

  private void supposeHeader(Layout layout, RawRow top) {
    if (layout.isInDoubt()) {
      // A wrong encoding is the better explanation.
      open();
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "%s, line %d: this could be the header or a record: %s. Set the header option to the header's row, or to false if there is none%s."
              .formatted(
                  file.name(),
                  top.number(),
                  layout.describeTop(),
                  isText() ? "" : ", with a range that leaves out the rows above"));
    } else if (layout.startsWithRecord()) {
      suppose("header", false, "the first row looks like a record");
    } else {
      suppose(
          "header",
          top.number(),
          layout.above().isEmpty()
              ? "the first row seems to name the columns"
              : "the rows above it look like a title or notes, and are left out");
    }
  }

  private void suppose(String option, Object value, String reason) {
    if (!options.has(option)) {
      options.set(option, Json.MAPPER.valueToTree(value));
      reasons.put(option, reason);
    }
  }

  private RecordSource open() {
    return open(ColumnRequest.EVERYTHING);
  }

  private RecordSource open(ColumnRequest request) {
    return new FileSource("read", file.files(), name -> reader(), request, workspace);
  }

  private boolean isText() {
    return file.format().equals(TextOptions.FORMAT);
  }

  private FormatReader reader() {
    Place place = Place.root();
    FormatReader bound = Binder.bind(options, file.format().reader(), place);
    bound.check(place);
    place.refuseIfProblems();
    return file.format().reading().apply(bound);
  }
}
