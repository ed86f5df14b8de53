package dev.drover.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.files.RemotePaths;
import dev.drover.definition.Place;
import dev.drover.definition.Texts;
import dev.drover.format.registry.FormatOptions;
import dev.drover.formula.FieldScope;
import dev.drover.formula.Formula;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.FormulaException;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.repository.Catalog;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.DataObject;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectKind;
import dev.drover.step.UserCode;
import dev.drover.step.Workspace;
import dev.drover.step.source.Headers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a task's steps works with. The first pass opens no file, and notes the columns
 * that are wanted of each. The second has a workspace, and sees their headers.
 *
 * @param forRun false while a task is only checked, when other databases need not answer
 * @param upstream the step being planned, and all that feed it
 */
public record Planning(
    Catalog catalog,
    UserCode code,
    FilesFolder files,
    Parameters parameters,
    FormulaCompiler compiler,
    boolean forRun,
    Findings findings,
    @Nullable Replay replay,
    @Nullable Workspace workspace,
    ChainSources inputs,
    List<String> upstream) {
  /**
   * What the first pass learns for the second, by step.
   *
   * @param wanted the columns that are asked of a provider
   * @param overwritten the providers whose own chain writes to what they read
   * @param readAfresh the steps that a replay runs whole
   * @param writing what each consumer does with what is there
   * @param shapedByHeader the unions whose fields are those of a header
   */
  public record Findings(
      Map<String, Set<Shape.Wanted>> wanted,
      Set<String> overwritten,
      Set<String> readAfresh,
      Map<String, Writing> writing,
      Set<String> shapedByHeader) {
    public Findings(Set<String> readAfresh) {
      this(new HashMap<>(), new HashSet<>(), readAfresh, new HashMap<>(), new HashSet<>());
    }
  }

  /** Null unless the step is given skipped records in place of its input. */
  public @Nullable Replay replayAt(String step) {
    return findings.readAfresh().contains(step) ? null : replay;
  }

  /** A pass of its own over one chain, which infers its types afresh. */
  public Planning in(Workspace opened, ChainSources sources) {
    return new Planning(
        catalog,
        code,
        files,
        parameters,
        compiler.copy(),
        forRun,
        findings,
        replay,
        opened,
        sources,
        upstream);
  }

  /** The same pass, for a step whose input cannot be opened. */
  public Planning withoutWorkspace() {
    return new Planning(
        catalog,
        code,
        files,
        parameters,
        compiler,
        forRun,
        findings,
        replay,
        null,
        inputs,
        upstream);
  }

  public Planning running() {
    return new Planning(
        catalog,
        code,
        files,
        parameters,
        compiler,
        true,
        findings,
        replay,
        workspace,
        inputs,
        upstream);
  }

  public Planning after(List<String> steps) {
    return new Planning(
        catalog,
        code,
        files,
        parameters,
        compiler,
        forRun,
        findings,
        replay,
        workspace,
        inputs,
        steps);
  }

  public Set<Shape.Wanted> wantedOf(String step) {
    return findings.wanted().computeIfAbsent(step, id -> new LinkedHashSet<>());
  }

  /** Sentences to append to a message about columns, naming the files that they come from. */
  public String describeHeaders() {
    return inputs.headersOf(upstream).stream().map(Headers::description).collect(joining());
  }

  public boolean readsFileWithHeader() {
    return inputs.headersOf(upstream).stream().anyMatch(headers -> !headers.files().isEmpty());
  }

  public boolean readsFileWithoutHeader() {
    return inputs.headersOf(upstream).stream().anyMatch(Headers::isLacking);
  }

  public void warn(String step, String message) {
    if (workspace != null) {
      workspace.warnings().add(step, message);
    }
  }

  /** Null if the object is not there, or cannot be seen until the task runs. */
  public @Nullable DataObject resolve(String id, Place place) {
    try {
      return catalog.expectData(id, place) ? catalog.resolve(id) : null;
    } catch (DroverException e) {
      if (forRun) {
        throw e;
      }
      return null;
    }
  }

  /** Null if it is not there. In a run, it must be one that may be opened. */
  public @Nullable ConnectionDefinition connection(
      String id, Place place, ConnectionKind... kinds) {
    if (!catalog.expectConnection(id, place, kinds)) {
      return null;
    }
    ConnectionDefinition connection = catalog.connection(id);
    if (forRun) {
      Stream.of(kinds).filter(connection::is).forEach(connection::open);
    }
    return connection;
  }

  public Formula compile(String formula, FieldScope scope, FieldType target, Place place) {
    return noting(place, () -> compiler.compile(formula, inputs.use().watching(scope), target));
  }

  public Formula compileCondition(String formula, FieldScope scope, Place place) {
    return noting(place, () -> compiler.compileCondition(formula, inputs.use().watching(scope)));
  }

  private Formula noting(Place place, Supplier<Formula> compiling) {
    try {
      return compiling.get();
    } catch (FormulaException e) {
      // The first pass has found every other unknown name.
      place.problem(
          workspace != null && e.isUnknownField()
              ? ErrorCode.COLUMN_NOT_FOUND
              : ErrorCode.INVALID_DEFINITION,
          e.getMessage() + (e.isUnknownField() ? describeHeaders() : ""));
      return Formula.NULL;
    }
  }

  /**
   * The value of a formula that reads no record, as that field holds it; null until the task runs.
   */
  public @Nullable Object evaluate(String formula, Field field, Place place) {
    // Its value is needed now, before the chain's types are known.
    FormulaCompiler own = compiler.copy();
    Formula compiled = noting(place, () -> own.compile(formula, FieldScope.NONE, field.type()));
    compiled.inferred().linkTo(field);
    own.inference().finish();
    try {
      return forRun ? field.accept(compiled.evaluateAlone()) : null;
    } catch (BadValue e) {
      place.problem(e.fault().code(), e.fault().message());
      return null;
    }
  }

  /** Checks a step's format options, if their parameters have values yet, and fills those in. */
  public <T> FormatOptions<T> fillOptions(
      FormatOptions<T> given, BiConsumer<T, Place> check, Place step) {
    given
        .byKey()
        .forEach(
            (key, options) -> {
              List<String> texts = new ArrayList<>();
              T filled =
                  Texts.changed(
                      options,
                      text -> {
                        texts.add(text);
                        return parameters.fill(text);
                      });
              texts.forEach(text -> parameters.checkTemplate(text, step.key(key)));
              if (texts.stream().allMatch(parameters::hasValuesFor)) {
                check.accept(filled, step.key(key));
              }
            });
    return given.filled(parameters::fill);
  }

  public void checkPath(String template, Place place) {
    parameters.checkTemplate(template, place);
    try {
      if (parameters.upload(template).isEmpty()) {
        files.resolve(parameters.fill(template));
      }
    } catch (DroverException e) {
      place.problem(forRun ? e.code() : ErrorCode.INVALID_DEFINITION, e.getMessage());
    }
  }

  public void checkRemotePath(String template, Place place) {
    parameters.checkTemplate(template, place);
    try {
      if (parameters.upload(template).isEmpty()) {
        RemotePaths.normal(parameters.fill(template));
      }
    } catch (DroverException e) {
      place.problem(forRun ? e.code() : ErrorCode.INVALID_DEFINITION, e.getMessage());
    }
  }

  public void checkPathToWrite(String template, Place place) {
    checkPath(template, place);
    checkOneFile(template, place);
  }

  public static void checkOneFile(String template, Place place) {
    if (template.contains("*") || template.isBlank() || template.endsWith("/")) {
      place.problem("Name one file, such as out/sales.csv.");
    }
  }

  public void checkUserCode(
      String className, Class<?> role, @Nullable JsonNode options, Place place) {
    code.problemWith(className, role).ifPresent(place.key("class")::problem);
    if (options != null && !options.isObject()) {
      place.key("options").problem("Expected keys with values, such as {a: b}.");
    }
  }

  public Map<String, Object> optionsForCode(@Nullable JsonNode options) {
    return code.options(options, parameters::fill);
  }

  public static boolean hasObjectOrFile(
      @Nullable String object, @Nullable String file, Place place) {
    if ((object == null) == (file == null)) {
      place.key(object == null ? "object" : "file").problem("Give either object or file.");
    }
    return (object == null) != (file == null);
  }

  public void checkEvent(@Nullable String event, Place place) {
    if (event != null && !forRun) {
      catalog.expect(event, ObjectKind.EVENT::equals, "event", place);
    }
  }

  /** Where a step's {@code INCREMENT} counts from. */
  public AtomicLong recordsBefore(String step) {
    Replay own = replayAt(step);
    return new AtomicLong(own == null ? 0 : own.received(step));
  }

  public boolean isDry() {
    return workspace != null && workspace.dryRunState() != null;
  }

  public static void refuseKeys(Map<String, Boolean> given, String why, Place place) {
    new TreeMap<>(given)
        .forEach(
            (name, isGiven) -> {
              if (isGiven) {
                place.key(name).problem(why);
              }
            });
  }
}
