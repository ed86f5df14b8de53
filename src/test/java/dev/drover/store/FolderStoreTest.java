package dev.drover.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.testing.Drover;

class FolderStoreTest extends FileStoreContract {
  @Override
  protected String newPlace() {
    return "file: stores/" + Drover.name("file") + ".csv";
  }

  @Override
  protected void upload(String place, String csv) {
    drover.file(place.replace("file: ", ""), csv.getBytes(UTF_8));
  }
}
