package dev.drover.route;

import dev.drover.plan.PlannedStep;
import dev.drover.record.DroverException;
import dev.drover.record.flow.Chunk;
import dev.drover.step.transform.Transformer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.support.ExpressionAdapter;

/**
 * One chain as Camel routes, named {@code task.step}. A run and a preview differ only in their
 * consumers.
 */
abstract class ChainRoutes extends RouteBuilder {
  private static final String INPUT = "DroverInput";
  private static final String CHUNK = "DroverChunk";
  private static final String OUTPUT = "DroverOutput";

  private final RunName run;
  private final List<PlannedStep> steps;
  private final BooleanSupplier wantsMore;
  private final Runnable stopCheck;
  private final List<String> routeIds = new ArrayList<>();

  /**
   * Of the reading thread. After a failure a splitter runs through what is left, so nothing must
   * be.
   */
  private boolean hasFailed;

  ChainRoutes(RunName run, List<PlannedStep> steps, BooleanSupplier wantsMore, Runnable stopCheck) {
    this.run = run;
    this.steps = steps;
    this.wantsMore = wantsMore;
    this.stopCheck = stopCheck;
  }

  List<String> routeIds() {
    return routeIds;
  }

  String uri(String step) {
    return "direct:" + run.id() + "." + step;
  }

  @Override
  public void configure() {
    for (PlannedStep step : steps) {
      if (step.work() instanceof PlannedStep.Provide provide) {
        deliver(
            step,
            0,
            each(route(step, ""), step, exchange -> provide.provider().chunks(this::readAhead)));
      } else if (step.work() instanceof PlannedStep.Transform transform) {
        transformer(step, transform.transformer());
      } else if (step.work() instanceof PlannedStep.Consume consume) {
        consumer(step, consume);
      }
    }
  }

  Iterator<Chunk> readAhead(Iterator<Chunk> chunks) {
    return chunks;
  }

  private void transformer(PlannedStep step, Transformer transformer) {
    SplitDefinition deliveries =
        each(
            route(step, ""),
            step,
            exchange ->
                transformer.accept(
                    exchange.getMessage().getHeader(INPUT, Integer.class),
                    body(exchange, Chunk.class)));
    deliveries.process(ChainRoutes::unwrapDelivery);
    step.edges().stream()
        .map(PlannedStep.Edge::output)
        .distinct()
        .forEach(
            output ->
                deliver(
                    step, output, deliveries.filter(exchangeProperty(OUTPUT).isEqualTo(output))));
  }

  private static void unwrapDelivery(Exchange exchange) {
    Transformer.Delivery delivery = body(exchange, Transformer.Delivery.class);
    exchange.setProperty(OUTPUT, delivery.output());
    exchange.getMessage().setBody(delivery.chunk());
  }

  abstract void consumer(PlannedStep step, PlannedStep.Consume consume);

  RouteDefinition route(PlannedStep step, String role) {
    return route(step.id() + role);
  }

  RouteDefinition route(String name) {
    String id = run.task() + "." + name;
    routeIds.add(id);
    return from(uri(name)).routeId(id).group(run.task()).errorHandler(noErrorHandler());
  }

  /** Splits, lazily and in order, into whatever the step makes of the exchange. */
  SplitDefinition each(
      ProcessorDefinition<?> after, PlannedStep step, Function<Exchange, Iterator<?>> parts) {
    return after
        .split(
            evaluating(
                exchange -> {
                  Iterator<?> items = reading(step, () -> parts.apply(exchange));
                  return new Iterator<Object>() {
                    @Override
                    public boolean hasNext() {
                      return !hasFailed
                          && wantsMore.getAsBoolean()
                          && reading(step, items::hasNext);
                    }

                    @Override
                    public Object next() {
                      return reading(step, items::next);
                    }
                  };
                }))
        .streaming()
        .stopOnException();
  }

  static Expression evaluating(Function<Exchange, Object> function) {
    return new ExpressionAdapter() {
      @Override
      public Object evaluate(Exchange exchange) {
        return function.apply(exchange);
      }
    };
  }

  /**
   * An error that escaped a splitter would leave its exchange in flight, and the route unable to
   * stop.
   */
  <T> T blaming(PlannedStep step, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | VirtualMachineError e) {
      throw DroverException.from(e).inStep(step.id());
    }
  }

  private <T> T reading(PlannedStep step, Supplier<T> work) {
    try {
      return blaming(step, work);
    } catch (DroverException e) {
      hasFailed = true;
      throw e;
    }
  }

  void noting(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      hasFailed = true;
      throw e;
    }
  }

  void deliver(PlannedStep step, int output, ProcessorDefinition<?> chunks) {
    chunks.process(exchange -> noting(stopCheck));
    List<PlannedStep.Edge> edges =
        step.edges().stream().filter(edge -> edge.output() == output).toList();
    chunks.setProperty(CHUNK, body());
    for (PlannedStep.Edge edge : edges) {
      if (edges.size() > 1) {
        Fork fork = new Fork(step.id() + "." + output, edges.indexOf(edge));
        chunks.process(
            exchange ->
                exchange.getMessage().setBody(fork.take(exchange.getProperty(CHUNK, Chunk.class))));
      }
      chunks.process(
          exchange -> edge.passed().addAndGet(body(exchange, Chunk.class).records().size()));
      chunks.setHeader(INPUT, constant(edge.input()));
      chunks.to(uri(edge.toStep()));
    }
  }

  static <T> T body(Exchange exchange, Class<T> type) {
    return type.cast(exchange.getMessage().getBody());
  }
}
