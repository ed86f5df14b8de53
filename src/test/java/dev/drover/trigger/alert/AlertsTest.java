package dev.drover.trigger.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.drover.definition.DefinitionText;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import dev.drover.testing.remote.FaultyProxy;
import dev.drover.testing.remote.WebHost;
import dev.drover.testing.remote.WebHost.Answer;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class AlertsTest {
  private final Drover drover = Harness.drover();
  @AutoClose private final WebHost hook = new WebHost();

  private Run partialRunRaising(String receivers) {
    String event = drover.define("event", "notify: [" + receivers + "]");
    return drover
        .run(
            drover.define(
                "task",
                "onPartial: %s, ".formatted(event)
                    + Drover.steps(
                        drover.read("n\n1\n\"<!channel>\n@all\"\nthree\n"),
                        Drover.into(drover.table("n integer", "")) + ", " + Drover.SKIP)))
        .is("partial");
  }

  private String health() {
    return drover.request().get("/q/health").asString();
  }

  @Test
  void aWebhookGetsTheEventWithALineOfPlainText() {
    Run run =
        partialRunRaising("{connection: %s, path: hook}".formatted(hook.connection(drover, "")));

    Processes.await("the alert", () -> !hook.heard.isEmpty());

    JsonNode alert = DefinitionText.parse(hook.heard.get(0).body());
    assertThat(alert.path("run").asText()).isEqualTo(run.id());
    assertThat(alert.path("errors").asInt()).isEqualTo(2);
    assertThat(alert.path("text").asText())
        .contains(run.json().path("task").asText(), "row 3", "&lt;!channel&gt;")
        .doesNotContain("\n", "@all");
  }

  @Test
  void deadReceiversHoldUpNoOtherAndGetTheirsLater() {
    try (WebHost hanging = new WebHost();
        WebHost refusing = new WebHost()) {
      CompletableFuture<Answer> late = new CompletableFuture<>();
      hanging.answers(request -> late.join());
      refusing.answers(request -> Answer.of(404, "gone"));
      String refused = refusing.connection(drover, "");

      partialRunRaising(
          "{connection: %s}, {connection: %s, path: key123}, {connection: %s}"
              .formatted(hanging.connection(drover, ""), refused, hook.connection(drover, "")));

      Processes.await(
          "the alert",
          () -> !hook.heard.isEmpty() && !hanging.heard.isEmpty() && health().contains(refused));
      assertThat(health()).contains("404: gone").doesNotContain("key123");
      late.complete(Answer.ok(""));
      refusing.answers(request -> Answer.ok(""));
      Processes.await("the others", () -> !health().contains(refused));
      assertThat(hook.heard).hasSize(1);
    }
  }

  @Test
  void aMailHasTheCountsAndFirstErrorsThoughItsServerIsCutOffAndRestarted() throws Exception {
    int port = Processes.freePort();
    FaultyProxy proxy = new FaultyProxy(port);
    GreenMail first = mailServer(port);
    String connection =
        drover.define(
            "connection",
            "url: 'smtp://127.0.0.1:%d', user: me, password: {secret: SQL}, from: 'Łódź <loads@example.com>'"
                .formatted(proxy.port()));
    assertThat(
            Drover.ok(drover.request().post("/api/objects/" + connection + "/test"))
                .path("ok")
                .asBoolean())
        .isTrue();

    Run run =
        proxy.holdAfter(
            600,
            () ->
                partialRunRaising(
                    "{connection: %s, to: [a@example.com, b@example.com]}".formatted(connection)));
    first.stop();
    GreenMail second = mailServer(port);
    proxy.setSlow(true);
    proxy.cut();
    Processes.await("the mails", () -> second.getReceivedMessages().length == 2);

    for (MimeMessage mail : second.getReceivedMessages()) {
      assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("Łódź");
      assertThat(mail.getSubject()).contains(run.json().path("task").asText());
      assertThat(mail.getContent().toString())
          .contains(run.id(), "1 inserted, 2 skipped", "row 3, field n: BAD_VALUE", "\"three\"");
    }
    second.stop();
  }

  private static GreenMail mailServer(int port) {
    GreenMail server = new GreenMail(new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
    server.start();
    server.setUser("loads@example.com", "me", SqlServer.PASSWORD);
    return server;
  }

  @Test
  void aTriggerSeesTheFirstErrorsCodeAndMessage() {
    String event = drover.define("event", "");
    String log = drover.table("code, message text", "");
    drover.define(
        "task",
        "parameters: [{id: c}, {id: m}], triggers: [{event: %s, parameters: {c: code, m: message}}], "
                .formatted(event)
            + Drover.steps(
                drover.read("n\n1\n"), Drover.into(log) + ", map: {code: $c, message: $m}"));

    drover.run(
        drover.define(
            "task",
            "onFailure: %s, ".formatted(event)
                + Drover.steps("id: read, type: provider, file: absent.csv", Drover.into(log))));

    Processes.await("the run", () -> !drover.rows(log).isEmpty());
    assertThat(drover.rows(log).get(0)).startsWith("FILE_NOT_FOUND|").contains("absent.csv");
  }

  @Test
  void aFailingReceiverIsGivenUpOnceNoEventNamesIt() {
    hook.answers(request -> Answer.of(404, "gone"));
    String connection = hook.connection(drover, "");
    String event =
        drover.define("event", "notify: [{connection: %s, path: old}]".formatted(connection));
    Drover.ok(drover.request().post("/api/events/" + event));
    Processes.await("the failure", () -> health().contains(connection));

    Drover.ok(
        drover
            .request()
            .body("{kind: event, id: %s}".formatted(event))
            .put("/api/objects/" + event));

    Processes.await("the end of it", () -> !health().contains(connection));
  }
}
