package dev.drover.route;

import static java.util.Objects.requireNonNull;

import dev.drover.plan.PlannedStep;
import dev.drover.record.DroverException;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ResumableState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;

/**
 * Runs one planned chain: adds its routes, starts each provider in turn, and removes them again.
 */
public record ChainRunner(
    RunName name, List<PlannedStep> steps, Ledger ledger, Workspace workspace) {
  public void run() {
    if (steps.get(0).work() instanceof PlannedStep.Act act) {
      new ActionRunner(name, steps.get(0), act, ledger, workspace).run();
      return;
    }
    Optional<Map<String, String>> publishing = ledger.publishing(steps);
    if (publishing.isPresent()
        && steps.stream()
            .allMatch(
                step ->
                    !(step.work() instanceof PlannedStep.Consume consume)
                        || consume.sink().features().isComplete(publishing.get().get(step.id())))) {
      ledger.done(steps);
      return;
    }
    Map<String, Load> loads = new LinkedHashMap<>();
    boolean isDone = false;
    try {
      forEach(PlannedStep.Provide.class, (step, provide) -> provide.provider().source().open());
      ledger.begin(steps);
      forEach(
          PlannedStep.Consume.class,
          (step, consume) ->
              loads
                  .computeIfAbsent(
                      step.id(),
                      id -> new Load(step, consume, new LostInput(steps), ledger, workspace))
                  .open(
                      steps.stream()
                              .filter(other -> other.work() instanceof PlannedStep.Consume)
                              .count()
                          == 1));
      ledger.started(steps);
      flow(loads);
      forEach(
          PlannedStep.Consume.class,
          (step, consume) -> requireNonNull(loads.get(step.id())).requireClosed());
      ledger.flowed(steps);
      forEach(
          PlannedStep.Consume.class,
          (step, consume) -> consume.sink().complete(ledger::requireOwnership));
      ledger.done(steps);
      forEach(
          PlannedStep.Consume.class,
          (step, consume) ->
              Optional.ofNullable(consume.sink().features().resumable())
                  .ifPresent(ResumableState::forget));
      isDone = true;
    } finally {
      loads.forEach(this::close);
      if (!isDone) {
        ledger.stopped();
      }
    }
  }

  private void close(String step, Load load) {
    try {
      load.close();
    } catch (RuntimeException e) {
      workspace.warnings().add(step, DroverException.from(e).getMessage());
    }
  }

  private void flow(Map<String, Load> loads) {
    CamelContext camel = workspace.camel();
    try (ProducerTemplate template = camel.createProducerTemplate()) {
      BackgroundReader reader = new BackgroundReader();
      BackgroundWriter background = new BackgroundWriter();
      ChainRoutes routes =
          new LoadRoutes(name, steps, loads, template, reader, background, workspace.stopCheck());
      try {
        RouteModel.add(camel, routes);
        forEach(
            PlannedStep.Provide.class,
            (step, provide) -> template.sendBody(routes.uri(step.id()), step.id()));
      } finally {
        try {
          reader.finish();
          background.finish();
        } finally {
          RouteModel.remove(camel, routes.routeIds());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T extends PlannedStep.Work> void forEach(
      Class<T> kind, BiConsumer<PlannedStep, T> action) {
    for (PlannedStep step : steps) {
      try {
        if (kind.isInstance(step.work())) {
          action.accept(step, kind.cast(step.work()));
        }
      } catch (RuntimeException e) {
        throw DroverException.from(e).inStep(step.id());
      }
    }
  }
}
