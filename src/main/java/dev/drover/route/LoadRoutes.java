package dev.drover.route;

import static java.util.Objects.requireNonNull;

import dev.drover.plan.PlannedStep;
import dev.drover.record.flow.Chunk;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;

/**
 * A run's chain. A consumer has three more routes: the attempt at a transaction, its transacted
 * write, and its dead-letter channel.
 */
final class LoadRoutes extends ChainRoutes {
  private final RunName run;
  private final Map<String, Load> loads;
  private final ProducerTemplate template;
  private final BackgroundReader reader;
  private final BackgroundWriter background;

  LoadRoutes(
      RunName run,
      List<PlannedStep> steps,
      Map<String, Load> loads,
      ProducerTemplate template,
      BackgroundReader reader,
      BackgroundWriter background,
      Runnable stopCheck) {
    super(run, steps, () -> true, stopCheck);
    this.run = run;
    this.loads = loads;
    this.template = template;
    this.reader = reader;
    this.background = background;
  }

  /** Where a database is written in the background, a third thread would only be in its way. */
  @Override
  Iterator<Chunk> readAhead(Iterator<Chunk> chunks) {
    return loads.values().stream().anyMatch(Load::overlapsReading) ? chunks : reader.ahead(chunks);
  }

  @Override
  RouteDefinition route(PlannedStep step, String role) {
    return super.route(step, role).routePolicy(RouteWatch.ofStep(run, step));
  }

  @Override
  void consumer(PlannedStep step, PlannedStep.Consume consume) {
    Load load = requireNonNull(loads.get(step.id()));
    String id = step.id();
    SplitDefinition transactions =
        each(
            route(step, ""), step, exchange -> load.gather(body(exchange, Chunk.class)).iterator());
    // As an exchange of its own: one that a dead-letter channel has handled would end the split.
    Consumer<Transaction> attempt =
        transaction -> template.sendBody(uri(id + ".attempt"), transaction);
    if (load.overlapsReading()) {
      transactions.process(
          exchange -> noting(() -> background(step, transaction(exchange), attempt)));
    } else {
      transactions.process(exchange -> noting(() -> load.settleBy(transaction(exchange), attempt)));

      if (!step.edges().isEmpty()) {
        deliver(
            step, 0, each(transactions, step, exchange -> load.accepted(transaction(exchange))));
      }
      transactions.process(exchange -> load.release(transaction(exchange)));
    }

    route(step, ".attempt")
        .errorHandler(
            deadLetterChannel(uri(id + ".dead"))
                .deadLetterHandleNewException(false)
                .retryWhile(
                    evaluating(
                        exchange ->
                            load.shouldRetry(
                                transaction(exchange),
                                exchange.getProperty(
                                    ExchangePropertyKey.EXCEPTION_CAUGHT, Exception.class))))
                .redeliveryDelay(0)
                .logRetryAttempted(false)
                .logNewException(false)
                .logExhausted(false))
        .to(uri(id + ".write"));

    route(step, ".write")
        .transacted(SinkTransactionPolicy.NAME)
        // Left over from the attempt before, it would pass for a failure of this one.
        .removeProperty(Exchange.EXCEPTION_CAUGHT)
        .process(exchange -> load.write(transaction(exchange)))
        .filter(exchange -> !transaction(exchange).outcome().refusals().isEmpty())
        .to(uri(id + ".dead"));

    route(step, ".dead")
        .process(
            exchange ->
                blaming(
                    step,
                    () -> {
                      load.takeDeadLetter(
                          transaction(exchange),
                          (Exception)
                              exchange.removeProperty(ExchangePropertyKey.EXCEPTION_CAUGHT));
                      return true;
                    }));
  }

  private void background(
      PlannedStep step, Transaction transaction, Consumer<Transaction> attempt) {
    background.pass(
        transaction,
        () ->
            blaming(
                step,
                () -> {
                  transaction.load().settleBy(transaction, attempt);
                  transaction.load().release(transaction);
                  return true;
                }));
  }

  private static Transaction transaction(Exchange exchange) {
    return body(exchange, Transaction.class);
  }
}
