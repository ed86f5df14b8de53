package dev.drover.route;

import io.quarkus.arc.Unremovable;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.spi.TransactedPolicy;

/**
 * Gives Camel's {@code transacted()} the sink's own transaction. JTA could neither take a second
 * database in, nor span the chunks of {@code transactionSize: all}.
 */
@Singleton
@Named(SinkTransactionPolicy.NAME)
@Unremovable
final class SinkTransactionPolicy implements TransactedPolicy {
  static final String NAME = "sinkTransaction";

  @Override
  public void beforeWrap(Route route, NamedNode definition) {}

  @Override
  public Processor wrap(Route route, Processor steps) {
    return exchange -> {
      Transaction transaction = exchange.getMessage().getBody(Transaction.class);
      try {
        steps.process(exchange);
        if (exchange.getException() == null) {
          transaction.load().commit(transaction);
          return;
        }
      } catch (RuntimeException | VirtualMachineError e) {
        exchange.setException(e);
      }
      transaction.load().rollback();
    };
  }
}
