package dev.drover.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.connection.ConnectionKind;
import dev.drover.definition.Default;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.formula.FieldScope;
import dev.drover.formula.Formula;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.FormulaException;
import dev.drover.plan.ParameterDefinition;
import dev.drover.plan.Planning;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.settings.Limits;
import dev.drover.store.Settle;
import dev.drover.task.schedule.Cron;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * What starts a task by itself: an event, a schedule or a dropped file. A stored schedule is named
 * by a digest of the keys that are not ignored here.
 */
public record TriggerDefinition(
    @Nullable String event,
    @Nullable String cron,
    @Nullable String zone,
    @Nullable String file,
    @JsonIgnore @Nullable String connection,
    @Nullable String parameter,
    @Nullable BigDecimal settle,
    @Nullable String moveTo,
    @Nullable String moveFailedTo,
    Map<String, String> parameters,
    @JsonIgnore @Default("true") boolean enabled) {
  private static final Map<String, FieldType> EVENT_FIELDS =
      Map.of(
          "id",
          FieldType.STRING,
          "event",
          FieldType.STRING,
          "task",
          FieldType.STRING,
          "run",
          FieldType.STRING,
          "step",
          FieldType.STRING,
          "errors",
          FieldType.INTEGER,
          "code",
          FieldType.STRING,
          "message",
          FieldType.STRING);

  public String kind() {
    return event != null ? "event" : cron != null ? "cron" : "file";
  }

  public ZoneId zoneId() {
    return zone == null ? ZoneOffset.UTC : ZoneId.of(zone);
  }

  public Duration settleTime() {
    return Settle.timeOf(settle);
  }

  /** The parameters of the run that a firing starts. */
  public JsonNode parameterValues(
      TaskDefinition task, Instant time, JsonNode raised, @Nullable String dropped, Limits limits) {
    FormulaCompiler compiler =
        new FormulaCompiler(
            Map.of(), LocalDateTime.ofInstant(time, zoneId()), limits.formulaDepth());
    ObjectNode values = Json.object();
    parameters.forEach(
        (id, formula) -> {
          try {
            values.put(
                id,
                Values.textOrNull(
                    Values.convert(
                        compiler
                            .compile(formula, scope(raised), typeOf(task, id).orElseThrow())
                            .evaluateAlone(),
                        typeOf(task, id).orElseThrow())));
          } catch (BadValue e) {
            throw new DroverException(
                ErrorCode.INVALID_PARAMETER,
                "The trigger's formula for %s failed: %s".formatted(id, e.fault().message()),
                e);
          }
        });
    return parameter == null ? values : values.put(parameter, dropped);
  }

  private FieldScope scope(JsonNode raised) {
    return event == null
        ? FieldScope.NONE
        : new FieldScope() {
          @Override
          public @Nullable Formula find(@Nullable String port, String id) {
            FieldType type = EVENT_FIELDS.get(Identifiers.fold(id));
            return port != null || type == null
                ? null
                : Formula.of(
                    type, frame -> Values.convert(valueOf(raised, Identifiers.fold(id)), type));
          }

          @Override
          public Collection<String> ids() {
            return EVENT_FIELDS.keySet();
          }
        };
  }

  private static @Nullable String valueOf(JsonNode raised, String field) {
    return (field.equals("code") || field.equals("message") ? raised.path("firstError") : raised)
        .path(field)
        .asText(null);
  }

  private static Optional<FieldType> typeOf(TaskDefinition task, String id) {
    return task.parameters().stream()
        .filter(declared -> declared.id().equalsIgnoreCase(id))
        .map(ParameterDefinition::fieldType)
        .findFirst();
  }

  void check(TaskDefinition task, Planning planning, Limits limits, Place place) {
    if (Stream.of(event, cron, file).filter(Objects::nonNull).count() != 1) {
      place.problem("A trigger has one of event, cron and file.");
      return;
    }
    planning.checkEvent(event, place.key("event"));
    try {
      Optional.ofNullable(cron).ifPresent(Cron::toQuartz);
    } catch (IllegalArgumentException e) {
      place.key("cron").problem(requireNonNull(e.getMessage()));
    }
    if (zone != null && !ZoneId.getAvailableZoneIds().contains(zone)) {
      place
          .key("zone")
          .problem(
              "Expected a time zone such as Europe/Berlin."
                  + Identifiers.suggestion(zone, ZoneId.getAvailableZoneIds()));
    }
    if (file == null) {
      Planning.refuseKeys(
          Map.of(
              "parameter",
              parameter != null,
              "connection",
              connection != null,
              "settle",
              settle != null,
              "moveTo",
              moveTo != null,
              "moveFailedTo",
              moveFailedTo != null),
          "This is for a file trigger.",
          place);
    } else {
      checkDrop(task, file, planning, place);
    }
    checkParameters(
        task,
        new FormulaCompiler(Map.of(), LocalDate.EPOCH.atStartOfDay(), limits.formulaDepth()),
        place);
  }

  private void checkDrop(TaskDefinition task, String pattern, Planning planning, Place place) {
    Settle.check(settle, place.key("settle"));
    if (connection != null) {
      planning
          .catalog()
          .expectConnection(connection, place.key("connection"), ConnectionKind.FILES);
    }
    if (parameter != null && typeOf(task, parameter).filter(FieldType::isText).isEmpty()) {
      place.key("parameter").problem("Name one of the task's parameters, of type file.");
    }
    Map<String, @Nullable String> paths = new LinkedHashMap<>(Map.of("file", pattern));
    paths.put("moveTo", moveTo);
    paths.put("moveFailedTo", moveFailedTo);
    paths.forEach(
        (key, path) -> {
          if (path != null && (path.contains("${") || path.isBlank())) {
            place.key(key).problem("Expected a path. No parameter is known here yet.");
          } else if (path != null) {
            if (connection == null) {
              planning.checkPath(path, place.key(key));
            } else {
              planning.checkRemotePath(path, place.key(key));
            }
            if (!key.equals("file")
                && FilenameUtils.wildcardMatch(
                    FilenameUtils.normalizeNoEndSeparator(path, true),
                    FilenameUtils.normalizeNoEndSeparator(FilenameUtils.getPath(pattern), true))
                && depth(path) == depth(FilenameUtils.getPath(pattern))) {
              place
                  .key(key)
                  .problem(
                      "The trigger watches this folder, so a file moved there would be loaded again"
                          + " and again.");
            }
          }
        });
  }

  private static long depth(String folder) {
    return requireNonNullElse(FilenameUtils.normalizeNoEndSeparator(folder, true), "")
        .chars()
        .filter(character -> character == '/')
        .count();
  }

  private void checkParameters(TaskDefinition task, FormulaCompiler compiler, Place place) {
    parameters.forEach(
        (id, formula) -> {
          try {
            typeOf(task, id)
                .ifPresentOrElse(
                    type -> compiler.compile(formula, scope(Json.object()), type),
                    () ->
                        place.key("parameters").key(id).problem("The task has no such parameter."));
          } catch (FormulaException e) {
            place.key("parameters").key(id).problem(e.getMessage());
          }
        });
    for (ParameterDefinition declared : task.parameters()) {
      if (declared.fallback() == null
          && !declared.id().equalsIgnoreCase(parameter)
          && parameters.keySet().stream().noneMatch(declared.id()::equalsIgnoreCase)) {
        place
            .key("parameters")
            .problem(
                "The parameter " + declared.id() + " has no default, so the trigger must give it.");
      }
    }
  }
}
