package dev.drover.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Place;
import dev.drover.formula.Formula;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.Content;
import dev.drover.repository.FilesFolder;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameter values of one run. While a task is only being checked there are none. */
public final class Parameters {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}");
  private static final String RUN = "run";

  private final List<ParameterDefinition> declared;
  private final Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Content> uploads = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final String runId;

  private Parameters(List<ParameterDefinition> declared, String runId) {
    this.declared = declared;
    this.runId = runId;
  }

  public static Parameters checked(List<ParameterDefinition> declared, Place place) {
    Set<String> seen = new HashSet<>();
    for (int position = 0; position < declared.size(); position++) {
      ParameterDefinition parameter = declared.get(position);
      Place here = place.index(position);
      here.key("id").identifier(parameter.id(), seen);
      if (parameter.id().equalsIgnoreCase(RUN)) {
        here.key("id").problem("${run} stands for the run's id. Choose another identifier.");
      }
      try {
        Optional.ofNullable(parameter.fallback()).ifPresent(parameter::read);
      } catch (BadValue e) {
        here.key("default").problem(e.fault().message());
      }
    }
    return new Parameters(declared, RUN);
  }

  /** The value of an uploaded parameter is the name of its file. */
  public static Parameters of(
      List<ParameterDefinition> declared,
      String runId,
      JsonNode given,
      Map<String, Content> uploads) {
    Parameters parameters = new Parameters(declared, runId);
    parameters.uploads.putAll(uploads);
    Place place = Place.root();
    List<String> ids = declared.stream().map(ParameterDefinition::id).toList();
    Map<String, JsonNode> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      if (ids.stream().noneMatch(entry.getKey()::equalsIgnoreCase)) {
        refuse(
            place,
            entry.getKey(),
            "The task has no such parameter." + Identifiers.suggestion(entry.getKey(), ids));
      } else if (!entry.getValue().isNull() && byId.put(entry.getKey(), entry.getValue()) != null) {
        refuse(place, entry.getKey(), "It is given twice.");
      }
    }
    for (ParameterDefinition parameter : declared) {
      parameters.take(
          parameter,
          Optional.ofNullable(byId.get(parameter.id())).orElse(parameter.fallback()),
          place);
    }
    place.refuseIfProblems();
    return parameters;
  }

  private void take(ParameterDefinition parameter, @Nullable JsonNode value, Place place) {
    try {
      if (value == null) {
        refuse(place, parameter.id(), "It has no default, so it must be given.");
      } else if (uploads.containsKey(parameter.id())
          && parameter.type() != ParameterDefinition.Type.FILE) {
        refuse(place, parameter.id(), "A file was sent, and the parameter's type is not file.");
      } else {
        values.put(parameter.id(), parameter.read(value));
      }
    } catch (BadValue e) {
      refuse(place, parameter.id(), e.fault().message());
    }
  }

  private static void refuse(Place place, String id, String why) {
    place.key("parameters").key(id).problem(ErrorCode.INVALID_PARAMETER, why);
  }

  public String runId() {
    return runId;
  }

  /** By identifier, defaults included. */
  public Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  /** By identifier, the values of those that have no type. */
  public Map<String, String> untyped() {
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (ParameterDefinition parameter : declared) {
      if (parameter.type() == null && values.get(parameter.id()) instanceof String text) {
        texts.put(parameter.id(), text);
      }
    }
    return texts;
  }

  public List<String> ids() {
    return declared.stream().map(ParameterDefinition::id).toList();
  }

  /** Whether <code>${id}</code> stands for something. */
  public boolean fills(String id) {
    return id.equalsIgnoreCase(RUN) || has(id);
  }

  public boolean has(String id) {
    return ids().stream().anyMatch(id::equalsIgnoreCase);
  }

  /** Only a task that is being edited can lack a value. */
  public Object valueOf(String id) {
    requireValuesFor("${" + id + "}");
    return id.equalsIgnoreCase(RUN) ? runId : requireNonNull(values.get(id));
  }

  /** Refuses a file parameter that leads out of the files folder. */
  public void checkPaths(FilesFolder files) {
    declared.stream()
        .filter(
            parameter ->
                parameter.type() == ParameterDefinition.Type.FILE
                    && !uploads.containsKey(parameter.id()))
        .forEach(parameter -> files.resolve(String.valueOf(values.get(parameter.id()))));
  }

  public Map<String, Formula> formulas() {
    Map<String, Formula> formulas = new HashMap<>();
    declared.forEach(
        parameter ->
            formulas.put(
                parameter.id(),
                parameter.type() == null
                    ? Formula.untypedConstant((String) values.get(parameter.id()))
                    : Formula.constant(parameter.fieldType(), values.get(parameter.id()))));
    return formulas;
  }

  /** Replaces each <code>${id}</code>. */
  public String fill(String template) {
    return REFERENCE
        .matcher(template)
        .replaceAll(
            reference ->
                Matcher.quoteReplacement(
                    reference.group(1).equalsIgnoreCase(RUN)
                        ? runId
                        : Values.text(values.getOrDefault(reference.group(1), reference.group()))));
  }

  private Optional<String> firstWithoutValue(String template) {
    return REFERENCE
        .matcher(template)
        .results()
        .map(reference -> reference.group(1))
        .filter(id -> !id.equalsIgnoreCase(RUN) && !values.containsKey(id))
        .findFirst();
  }

  boolean hasValuesFor(String template) {
    return firstWithoutValue(template).isEmpty();
  }

  /** Only a task that is being edited can lack a value. */
  public void requireValuesFor(String template) {
    firstWithoutValue(template)
        .ifPresent(
            id -> {
              throw new DroverException(
                  ErrorCode.INVALID_PARAMETER,
                  "The input depends on the parameter "
                      + id
                      + ". Give that a default, or a value to try in the preview, to see its"
                      + " columns.");
            });
  }

  public void checkTemplate(String template, Place place) {
    List<String> known =
        Stream.concat(Stream.of(RUN), declared.stream().map(ParameterDefinition::id)).toList();
    REFERENCE
        .matcher(template)
        .results()
        .map(reference -> reference.group(1))
        .filter(id -> known.stream().noneMatch(id::equalsIgnoreCase))
        .forEach(
            id ->
                place.problem(
                    "Unknown parameter %s.%s Declare it under parameters."
                        .formatted(Values.quote(id), Identifiers.suggestion(id, known))));
  }

  /** The bytes sent for the parameter that is all of this template, if any were. */
  public Optional<Content> upload(String template) {
    Matcher reference = REFERENCE.matcher(template);
    return reference.matches()
        ? Optional.ofNullable(uploads.get(reference.group(1)))
        : Optional.empty();
  }

  /** For a task that is being edited: a parameter that has no usable value is left without one. */
  public Parameters withKnown(JsonNode given) {
    for (ParameterDefinition parameter : declared) {
      take(
          parameter,
          given
              .propertyStream()
              .filter(entry -> entry.getKey().equalsIgnoreCase(parameter.id()))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(parameter.fallback()),
          Place.root());
    }
    return this;
  }
}
