package dev.drover.trigger;

import dev.drover.sql.Database;
import dev.drover.sql.RepositoryDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.spi.JobFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Sets Quartz up on the repository's connections. */
record QuartzCluster(Database repository) implements ConnectionProvider {
  private static final String NAME = "drover";

  static Scheduler join(Database repository, JobFactory jobs) throws SchedulerException {
    DBConnectionManager.getInstance().addConnectionProvider(NAME, new QuartzCluster(repository));
    Properties settings = new Properties();
    Map.ofEntries(
            Map.entry("scheduler.instanceName", NAME),
            Map.entry("scheduler.instanceId", RepositoryDriver.INSTANCE),
            Map.entry("scheduler.idleWaitTime", "2000"),
            Map.entry("threadPool.threadCount", "2"),
            Map.entry("jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX"),
            Map.entry("jobStore.dataSource", NAME),
            Map.entry("jobStore.tablePrefix", "_drover_cron_"),
            Map.entry("jobStore.useProperties", "true"),
            Map.entry("jobStore.isClustered", "true"),
            Map.entry("jobStore.acquireTriggersWithinLock", "true"),
            Map.entry("jobStore.dbRetryInterval", "2000"),
            Map.entry("jobStore.misfireThreshold", "30000"))
        .forEach((key, value) -> settings.setProperty("org.quartz." + key, value));
    Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
    scheduler.setJobFactory(jobs);
    return scheduler;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return repository.opener().open();
  }

  @Override
  public void initialize() {}

  @Override
  public void shutdown() {}
}
