package dev.drover.trigger;

import dev.drover.route.RouteWatch;
import java.util.List;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/** The queue of requests, and the way out for events, replies and dead letters. */
final class BrokerRoutes extends RouteBuilder {
  static final String EVENTS = "direct:drover-events";
  static final String REPLIES = "direct:drover-replies";
  static final List<String> IDS = List.of("drover-queue", "drover-events", "drover-replies");
  private static final String SENDING = "?jmsMessageType=Text&disableReplyTo=true";

  private final QueueRequests requests;

  BrokerRoutes(QueueRequests requests) {
    this.requests = requests;
  }

  @Override
  public void configure() {
    // The message is acknowledged when the route ends, so only after its run or dead letter is
    // stored.
    named(
            from(
                "jms:queue:drover.runs?acknowledgementModeName=CLIENT_ACKNOWLEDGE&disableReplyTo=true&mapJmsMessage=false&asyncStartListener=true&recoveryInterval=2000&cacheLevelName=CACHE_CONSUMER"),
            0)
        .process(requests::take);
    named(from(EVENTS), 1).to("jms:topic:drover.events" + SENDING);
    named(from(REPLIES), 2).to("jms:queue:drover.replies" + SENDING);
  }

  private RouteDefinition named(RouteDefinition route, int number) {
    return route
        .routeId(IDS.get(number))
        .routePolicy(RouteWatch.ofTrigger(null))
        .errorHandler(noErrorHandler());
  }
}
