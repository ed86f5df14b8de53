package dev.drover.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.remote.FileHost;
import dev.drover.testing.remote.SshHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

class SftpStoreTest extends RemoteStoreContract {
  private static final SshHost HOST = new SshHost(true);

  @Override
  protected FileHost host() {
    return HOST;
  }

  @Test
  void anyOfTheServersKeysMayBePinnedAndARefusalShowsThem() {
    String shown = SshHost.fingerprintOf(HOST.shownKey);
    String other = SshHost.fingerprintOf(HOST.otherKey);

    assertThat(test(HOST.keys().replace(shown, other)).path("ok").asBoolean()).isTrue();
    assertThat(test(HOST.keys().replace(shown, "SHA256:unknown")).toString())
        .contains("false", shown, other);
    assertThat(
            drover.problems("connection", HOST.url() + ", user: tester, password: {secret: SQL}"))
        .singleElement()
        .asString()
        .startsWith("hostKey");
  }

  @Test
  void aLinkIsFollowedOnlyInsideTheUrl() throws IOException {
    Path outside = Files.writeString(Processes.folder("outside").resolve("a.csv"), "n\n9\n");
    put("real/a.csv", "n\n1\n");
    Files.createSymbolicLink(HOST.path(folder + "/in.csv"), Path.of("real/a.csv"));
    Files.createSymbolicLink(HOST.path(folder + "/out.csv"), outside);
    Files.createSymbolicLink(HOST.path(folder + "/away"), outside.getParent());
    String table = drover.table("n integer", "");

    drover.run(reading("*.csv", table)).is("succeeded");
    drover.run(reading("out.csv", table)).is("PATH_NOT_ALLOWED");
    drover.run(reading("away/*.csv", table)).is("PATH_NOT_ALLOWED");
    drover.run(writing("n\n1\n", "away/b.csv")).is("PATH_NOT_ALLOWED");

    assertThat(drover.rows(table)).containsExactly("1");
  }

  @Test
  void aFileThatGrowsWhileItIsFetchedIsFetchedAgain() throws IOException {
    String start = "n,pad\n" + ("1," + "x".repeat(400) + "\n").repeat(2000);
    put("a.csv", start + "2");
    String task =
        drover.task(
            "id: read, type: provider, " + at("a.csv"),
            Drover.into(drover.table("n integer", "key: [n]")));
    Run run = HOST.proxy.holdAfter(start.length() / 2, () -> drover.begin(task));

    Files.writeString(HOST.path(folder + "/a.csv"), "2,x\n", StandardOpenOption.APPEND);
    HOST.proxy.release();

    run.ended().is("succeeded", "inserted=2 unchanged=1999");
  }

  @Test
  void aFreshFileIsWaitedFor() throws IOException {
    put("a.csv", "n\n1\n");
    Files.setLastModifiedTime(
        HOST.path(folder + "/a.csv"), FileTime.from(Instant.now().plus(SshHost.DATED_BACK)));
    String table = drover.table("n integer", "");
    Run run =
        drover.begin(
            drover.task(
                "id: read, type: provider, settle: 3000, " + at("a.csv"), Drover.into(table)));

    assertThat(Drover.ok(drover.request().get(run.path() + "?wait=1")).hasNonNull("endedAt"))
        .isFalse();

    run.post("cancel").ended().is("cancelled");
  }

  @Test
  void aServerThatCannotRenameOverAFileStillGetsItReplaced() throws IOException {
    SshHost plain = new SshHost(false);
    plain.put("a.csv", "n\r\n1\r\n");
    String append =
        drover.task(
            drover.read("n\n2\n"),
            "id: load, type: consumer, from: read, clear: false, file: a.csv, connection: "
                + drover.define("connection", plain.keys()));
    drover.run(append).is("succeeded");

    // As a writer leaves it that dies between its two renames.
    Files.move(
        plain.path("a.csv"),
        plain.path(".drover-former-" + DigestUtils.sha256Hex("a.csv").substring(0, 16)));
    drover.run(append).is("succeeded");

    plain.stop();
    assertThat(plain.namesIn("")).containsExactly("a.csv");
    assertThat(plain.path("a.csv")).hasContent("n\r\n1\r\n2\r\n2\r\n");
  }

  @Test
  void anUploadIsWaitedForThoughTheServersClockIsBehind() throws Exception {
    put("a.csv", "n\n1\n");
    Path file = HOST.path(folder + "/a.csv");
    Files.setLastModifiedTime(
        file, FileTime.from(Instant.now().plus(SshHost.DATED_BACK).minusSeconds(3600)));
    Run run = drover.begin(reading("a.csv", drover.table("n integer", "")));

    Thread.sleep(1000);
    Files.writeString(file, "2\n", StandardOpenOption.APPEND);

    run.ended().is("succeeded", "inserted=2");
  }

  @Test
  void aFolderIsNotWrittenOver() throws IOException {
    put("out/a.csv", "n\n1\n");

    drover.run(writing("n\n1\n", "out")).is("PATH_NOT_ALLOWED");

    assertThat(HOST.namesIn(folder)).containsExactly("out");
  }
}
