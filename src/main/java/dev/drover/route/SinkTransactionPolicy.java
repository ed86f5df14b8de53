package dev.drover.route;
import org.apache.camel.NamedNode;
import org.apache.camel.spi.TransactedPolicy;

import org.apache.camel.Route;
import org.apache.camel.Processor;
/**
 * Gives Camel's {@code transacted()} the sink's own transaction. JTA could neither take a second database in, nor span the chunks of {@code transactionSize: all}.
 */
record SinkTransactionPolicy(Load load) implements TransactedPolicy {
  @Override public void beforeWrap(Route route, NamedNode definition) {}

  @Override
  public Processor wrap(Route route, Processor steps) {
    return exchange -> {
      Transaction transaction = exchange.getMessage().getBody(Transaction.class);
      try {
        steps.process(exchange);
        if (exchange.getException() == null) {
          load.commit(transaction);
          return;
        }
      } catch (RuntimeException e) {
        exchange.setException(e);
      }
      load.rollback();
    };
  }
}
