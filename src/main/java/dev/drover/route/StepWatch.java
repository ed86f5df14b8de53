package dev.drover.route;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Binder;
import dev.drover.task.PlannedStep;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.apache.camel.support.RoutePolicySupport;

/** Counts the exchanges of one route. */
public final class StepWatch extends RoutePolicySupport {
  /** A live route. The exchanges are chunks or transactions; the counts are its step's. */
  public record RouteView(
      String id,
      String state,
      String task,
      String run,
      String step,
      long exchanges,
      long failed,
      Map<String, Long> counts) {}

  private final RunName run;
  private final PlannedStep step;
  private final AtomicLong exchanges = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();

  StepWatch(RunName run, PlannedStep step) {
    this.run = run;
    this.step = step;
  }

  public static List<RouteView> liveRoutes(CamelContext camel) {
    return camel.getRoutes().stream()
        .flatMap(
            route ->
                route.getRoutePolicyList().stream()
                    .filter(StepWatch.class::isInstance)
                    .map(watch -> ((StepWatch) watch).view(route)))
        .sorted(Comparator.comparing(RouteView::id))
        .toList();
  }

  private RouteView view(Route route) {
    ServiceStatus status =
        route.getCamelContext().getRouteController().getRouteStatus(route.getId());
    return new RouteView(
        route.getId(),
        Binder.spell(requireNonNullElse(status, ServiceStatus.Stopped)),
        run.task(),
        run.id(),
        step.id(),
        exchanges.get(),
        failed.get(),
        step.work().counts().labelled());
  }

  @Override
  public void onExchangeDone(Route route, Exchange exchange) {
    exchanges.incrementAndGet();
    if (exchange.getException() != null) {
      failed.incrementAndGet();
    }
  }
}
