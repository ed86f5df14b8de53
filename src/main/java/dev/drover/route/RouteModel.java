package dev.drover.route;

import dev.drover.record.DroverException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;

/** Adds and removes routes while Camel runs. Its model is not safe to change from two threads. */
public final class RouteModel {
  private static final int STOP_SECONDS = 3;

  private RouteModel() {}

  public static synchronized void add(CamelContext camel, RouteBuilder routes) {
    try {
      camel.addRoutes(routes);
    } catch (Exception e) {
      throw DroverException.from(e);
    }
  }

  public static synchronized void remove(CamelContext camel, List<String> routeIds) {
    try {
      for (String id : routeIds) {
        camel.getRouteController().stopRoute(id, STOP_SECONDS, TimeUnit.SECONDS);
      }
      for (String id : routeIds) {
        camel.removeRoute(id);
      }
    } catch (Exception e) {
      throw DroverException.from(e);
    }
  }
}
