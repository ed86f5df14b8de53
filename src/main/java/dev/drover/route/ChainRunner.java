package dev.drover.route;

import dev.drover.record.DroverException;
import dev.drover.step.Workspace;
import dev.drover.task.PlannedStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;

/**
 * Runs one planned chain: adds its routes, starts each provider in turn, and removes them again.
 */
public record ChainRunner(
    RunName name, List<PlannedStep> steps, Ledger ledger, Workspace workspace) {
  /** Camel's route model is not safe to change from two threads. */
  private static final Object ROUTE_MODEL = new Object();

  public void run() {
    Map<String, Load> loads = new LinkedHashMap<>();
    try {
      forEach(PlannedStep.Provide.class, (step, provide) -> provide.provider().source().open());
      ledger.begin(steps);
      forEach(
          PlannedStep.Consume.class,
          (step, consume) -> {
            loads.put(step.id(), new Load(step, consume, ledger, workspace));
            consume.sink().open();
          });
      flow(loads);
      loads.values().forEach(Load::requireClosed);
      forEach(PlannedStep.Consume.class, (step, consume) -> consume.sink().complete());
    } finally {
      loads.forEach(this::close);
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
      ChainRoutes routes = new ChainRoutes(name, steps, loads, template, workspace.stopCheck());
      try {
        synchronized (ROUTE_MODEL) {
          camel.addRoutes(routes);
        }
        forEach(
            PlannedStep.Provide.class,
            (step, provide) -> template.sendBody(routes.uri(step.id()), step.id()));
      } finally {
        remove(camel, routes.routeIds());
      }
    } catch (Exception e) {
      throw DroverException.from(e);
    }
  }

  private static void remove(CamelContext camel, List<String> routeIds) throws Exception {
    synchronized (ROUTE_MODEL) {
      for (String id : routeIds) {
        camel.getRouteController().stopRoute(id);
      }
      for (String id : routeIds) {
        camel.removeRoute(id);
      }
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
