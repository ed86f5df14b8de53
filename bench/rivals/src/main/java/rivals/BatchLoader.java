package rivals;

import com.zaxxer.hikari.HikariDataSource;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import org.springframework.batch.core.Job;
import org.springframework.batch.core.JobExecution;
import org.springframework.batch.core.JobParametersBuilder;
import org.springframework.batch.core.Step;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JobRepositoryFactoryBean;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.item.ItemWriter;
import org.springframework.batch.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.item.file.FlatFileItemReader;
import org.springframework.batch.item.file.FlatFileParseException;
import org.springframework.batch.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.jdbc.support.JdbcTransactionManager;

/**
 * Spring Batch: a fault-tolerant step with chunks of 1024, and its job repository in the same
 * database.
 */
final class BatchLoader {
  private static final String INSERT = "INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
  private static final String OR_UPDATE =
      " ON DUPLICATE KEY UPDATE customer = VALUE(customer), region = VALUE(region), sku ="
          + " VALUE(sku), qty = VALUE(qty), price = VALUE(price), sold = VALUE(sold), note ="
          + " VALUE(note)";

  record Sale(
      long id,
      String customer,
      String region,
      String sku,
      long qty,
      BigDecimal price,
      LocalDate sold,
      String note) {}

  private final HikariDataSource database = new HikariDataSource();
  private final JdbcTransactionManager transactions;
  private final JobRepository repository;

  BatchLoader(String url) throws Exception {
    database.setJdbcUrl(url + "&useBulkStmts=true");
    transactions = new JdbcTransactionManager(database);
    new ResourceDatabasePopulator(
            new ClassPathResource("org/springframework/batch/core/schema-mariadb.sql"))
        .execute(database);
    JobRepositoryFactoryBean factory = new JobRepositoryFactoryBean();
    factory.setDataSource(database);
    factory.setTransactionManager(transactions);
    factory.afterPropertiesSet();
    repository = factory.getObject();
  }

  /** Gives the number of records skipped. */
  long load(Path file, boolean upserts) throws Exception {
    Step step =
        new StepBuilder("load", repository)
            .<Sale, Sale>chunk(1024, transactions)
            .reader(reader(file))
            .writer(writer(upserts))
            .faultTolerant()
            .skip(FlatFileParseException.class)
            .skip(DataAccessException.class)
            .skipLimit(Integer.MAX_VALUE)
            .build();
    Job job = new JobBuilder("sales", repository).start(step).build();
    JobExecution execution =
        repository.createJobExecution(
            "sales",
            new JobParametersBuilder().addLong("started", System.nanoTime()).toJobParameters());
    job.execute(execution);
    if (execution.getStatus().isUnsuccessful()) {
      throw new IllegalStateException(execution.getAllFailureExceptions().toString());
    }
    return execution.getStepExecutions().iterator().next().getSkipCount();
  }

  static FlatFileItemReader<Sale> reader(Path file) {
    return new FlatFileItemReaderBuilder<Sale>()
        .name("read")
        .resource(new FileSystemResource(file))
        .linesToSkip(1)
        .delimited()
        .names("id", "customer", "region", "sku", "qty", "price", "sold", "note")
        .fieldSetMapper(
            cells ->
                new Sale(
                    Long.parseLong(cells.readString(0)),
                    cells.readString(1),
                    cells.readString(2),
                    cells.readString(3),
                    Long.parseLong(cells.readString(4)),
                    new BigDecimal(cells.readString(5)),
                    LocalDate.parse(cells.readString(6)),
                    cells.readString(7)))
        .build();
  }

  private ItemWriter<Sale> writer(boolean upserts) {
    return new JdbcBatchItemWriterBuilder<Sale>()
        .dataSource(database)
        .sql(upserts ? INSERT + OR_UPDATE : INSERT)
        .assertUpdates(false)
        .itemPreparedStatementSetter(
            (sale, statement) -> {
              statement.setLong(1, sale.id());
              statement.setString(2, sale.customer());
              statement.setString(3, sale.region());
              statement.setString(4, sale.sku());
              statement.setLong(5, sale.qty());
              statement.setBigDecimal(6, sale.price());
              statement.setObject(7, sale.sold());
              statement.setString(8, sale.note());
            })
        .build();
  }
}
