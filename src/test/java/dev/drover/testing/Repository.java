package dev.drover.testing;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The databases that can hold a repository, each with one service that tests share. */
public enum Repository {
  H2,
  MARIADB;

  private static final Map<Repository, Drover> SHARED = new EnumMap<>(Repository.class);

  public Drover shared() {
    return SHARED.computeIfAbsent(this, repository -> new Drover(new Instance(fresh())));
  }

  /** The environment of an empty repository. */
  public Map<String, String> fresh() {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "DROVER_DATA_DIR",
                Processes.folder("data").toString(),
                "DROVER_RETRY_FOR",
                "2s",
                "DROVER_SECRET_SQL",
                SqlServer.PASSWORD));
    if (this == MARIADB) {
      environment.putAll(
          Map.of(
              "DROVER_DB_URL",
              SqlServer.MARIADB.newDatabase().url(),
              "DROVER_DB_USER",
              SqlServer.USER,
              "DROVER_DB_PASSWORD",
              SqlServer.PASSWORD));
    }
    return environment;
  }
}
