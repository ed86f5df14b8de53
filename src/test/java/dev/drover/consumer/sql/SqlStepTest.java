package dev.drover.consumer.sql;

import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.SqlServer;

class SqlStepTest extends StepContract {
  @Override
  public StepType type() {
    return SqlStep.TYPE;
  }

  @Override
  protected StepExample example() {
    SqlServer.Schema database = SqlServer.MARIADB.newDatabase();
    database.sql("create table t (id int, shop text, qty int)");
    return StepExample.consumer(
            "from: read, connection: %s, statement: 'insert into t values (:id, :shop, :qty)'"
                .formatted(drover.connection("connection", database.url())),
            () -> database.sql("select * from t"))
        .givesThemUnchanged()
        .counting("inserted=5");
  }
}
