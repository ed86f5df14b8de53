package dev.drover.task;

import dev.drover.consumer.builtin.ConsumerStep;
import dev.drover.consumer.builtin.EditStep;
import dev.drover.consumer.sql.SqlStep;
import dev.drover.consumer.tasks.TasksStep;
import dev.drover.consumer.user.UserConsumerStep;
import dev.drover.definition.Variants;
import dev.drover.plan.StepType;
import dev.drover.plan.UnknownStep;
import dev.drover.provider.builtin.ProviderStep;
import dev.drover.provider.user.UserProviderStep;
import dev.drover.transformer.deduplicate.DeduplicateStep;
import dev.drover.transformer.explode.ExplodeStep;
import dev.drover.transformer.filter.FilterStep;
import dev.drover.transformer.group.GroupStep;
import dev.drover.transformer.join.JoinStep;
import dev.drover.transformer.sort.SortStep;
import dev.drover.transformer.split.SplitStep;
import dev.drover.transformer.transform.TransformStep;
import dev.drover.transformer.union.UnionStep;
import dev.drover.transformer.unpivot.UnpivotStep;
import dev.drover.transformer.user.UserTransformerStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every kind of step, in the order of the reference and the palette. */
public final class StepTypes implements Variants {
  public static final List<StepType> ALL =
      List.of(
          ProviderStep.TYPE,
          UserProviderStep.TYPE,
          UnionStep.TYPE,
          TransformStep.TYPE,
          FilterStep.TYPE,
          SplitStep.TYPE,
          DeduplicateStep.TYPE,
          SortStep.TYPE,
          GroupStep.TYPE,
          JoinStep.TYPE,
          ExplodeStep.TYPE,
          UnpivotStep.TYPE,
          UserTransformerStep.TYPE,
          ConsumerStep.TYPE,
          UserConsumerStep.TYPE,
          SqlStep.TYPE,
          TasksStep.TYPE);

  @Override
  public String key() {
    return "type";
  }

  @Override
  public Map<String, Class<?>> byValue() {
    Map<String, Class<?>> records = new LinkedHashMap<>();
    ALL.forEach(type -> records.put(type.name(), type.definition()));
    return records;
  }

  @Override
  public Class<?> unknown() {
    return UnknownStep.class;
  }

  @Override
  public Map<String, Class<?>> internal() {
    return Map.of(EditStep.TYPE, EditStep.class);
  }
}
