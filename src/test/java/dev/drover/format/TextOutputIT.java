package dev.drover.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class TextOutputIT {
  private final Drover drover = Repository.H2.shared();
  private final String file = Drover.name("out/text") + ".txt";

  private Run write(String csv, String keys) {
    return drover.runSteps(
        drover.read("s,n,d\n" + csv) + ", " + Drover.fields("s, n real, d date"),
        "id: load, type: consumer, from: read, file: %s, %s, %s"
            .formatted(file, Drover.SKIP, keys));
  }

  @Test
  void formulasAreGuardedAndCounted() {
    assertThat(write("=A1,-1,\n-5,,\n\"a,\"\"b\",,\n@x,,\n", "").warnings()).contains("2 values");
    assertThat(drover.path(file))
        .content(UTF_8)
        .isEqualTo("s,n,d\r\n'=A1,-1,\r\n-5,,\r\n\"a,\"\"b\",,\r\n'@x,,\r\n");
  }

  @Test
  void optionsShapeTheFileAndWhatItCannotHoldIsBad() {
    Run run =
        write(
            "é,1.5,2024-03-01\n東,1,\n",
            "text: {encoding: windows-1252, delimiter: ;, decimal: ',', dateFormat: dd.MM.yyyy,"
                + " lineEnd: lf, header: false}");
    assertThat(run.errors()).containsExactly("3:BAD_VALUE");
    assertThat(drover.path(file))
        .content(StandardCharsets.ISO_8859_1)
        .isEqualTo("é;1,5;01.03.2024\n");
    assertThat(write("ab,7,\nlong,1,\n", "text: {widths: [3, 2, 1], lineEnd: lf}").errors())
        .containsExactly("3:TOO_LONG");
    assertThat(drover.path(file)).content(UTF_8).isEqualTo("s  n d\nab  7 \n");
  }

  @Test
  void appendingFollowsTheFilesMarkAndEndsItsLastLine() {
    drover.file(file, "\uFEFFs,n,other\r\nold,1,".getBytes(StandardCharsets.UTF_16LE));
    assertThat(write("new,2,\n", "clear: false").is("succeeded").warnings())
        .contains("The header of");
    assertThat(drover.path(file))
        .content(StandardCharsets.UTF_16LE)
        .isEqualTo("\uFEFFs,n,other\r\nold,1,\r\nnew,2,\r\n");
  }
}
