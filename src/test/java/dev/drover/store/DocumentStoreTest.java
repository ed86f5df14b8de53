package dev.drover.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;

@AlsoOnMariaDb
class DocumentStoreTest extends FileStoreContract {
  @Override
  protected String newPlace() {
    return "object: " + drover.define("document", "fileName: a.csv");
  }

  @Override
  protected void upload(String place, String csv) {
    Drover.ok(
        drover
            .request()
            .body(csv.getBytes(UTF_8))
            .put("/api/objects/" + place.replace("object: ", "") + "/content"));
  }
}
