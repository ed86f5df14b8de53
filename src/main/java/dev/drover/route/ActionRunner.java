package dev.drover.route;

import dev.drover.plan.PlannedStep;
import dev.drover.record.DroverException;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ChainAction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;

/** Runs a chain that has no records, as one route. */
record ActionRunner(
    RunName name, PlannedStep step, PlannedStep.Act act, Ledger ledger, Workspace workspace) {
  void run() {
    List<PlannedStep> chain = List.of(step);
    try (ChainAction action = act.action()) {
      ledger.begin(chain);
      CheckpointState standing =
          ledger.restore(step.id(), action.open(ledger.lease(step.id()))).standing();
      act.counts().addLabelled(standing.counts());
      ledger.started(chain);
      if (!standing.finished()) {
        send(
            () ->
                action.run(
                    act.counts(),
                    () -> new LedgerCheckpoint(ledger, List.of(settlement(standing)))));
        ledger.committed(settlement(standing));
      }
      ledger.done(chain);
      action.forget();
    } catch (RuntimeException e) {
      throw DroverException.from(e).inStep(step.id());
    }
  }

  private Ledger.Settlement settlement(CheckpointState before) {
    return new Ledger.Settlement(
        step.id(),
        before,
        new CheckpointState(1, 0, true, 0, 0, act.counts().labelled()),
        List.of(),
        List.of(),
        List.of());
  }

  private void send(Runnable work) {
    String routeId = name.task() + "." + step.id();
    String uri = "direct:" + name.id() + "." + step.id();
    try (ProducerTemplate template = workspace.camel().createProducerTemplate()) {
      RouteModel.add(
          workspace.camel(),
          new RouteBuilder() {
            @Override
            public void configure() {
              from(uri)
                  .routeId(routeId)
                  .group(name.task())
                  .routePolicy(RouteWatch.ofStep(name, step))
                  .errorHandler(noErrorHandler())
                  .process(exchange -> work.run());
            }
          });
      template.sendBody(uri, step.id());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      RouteModel.remove(workspace.camel(), List.of(routeId));
    }
  }
}
