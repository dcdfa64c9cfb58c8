package io.clusterboost.examples.recipes;

import io.clusterboost.examples.recipes.Fix.Address;
import io.clusterboost.examples.recipes.Ledger.Entry;
import io.clusterboost.examples.recipes.Ledger.Head;
import io.clusterboost.examples.recipes.Ledger.Line;
import io.clusterboost.examples.recipes.Ledger.Statement;
import jakarta.persistence.EntityManagerFactory;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.batch.infrastructure.item.database.JpaPagingItemReader;
import org.springframework.batch.infrastructure.item.support.SingleItemPeekableItemReader;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.transaction.PlatformTransactionManager;

/** Billing, the ledger and the fix in stock Spring Batch. */
class StockDatabaseJobs {

    static final RowMapper<Entry> ENTRIES = (row, number) ->
            new Entry(row.getLong(1), row.getLong(2), row.getObject(3, LocalDate.class), row.getBigDecimal(4));

    @Bean
    StockSteps stockSteps(JobRepository repository, PlatformTransactionManager transactions, DataSource dataSource) {
        return new StockSteps(repository, transactions, dataSource);
    }

    /** The reader's own transaction saves the accounts, which is quicker than merging them, and not atomic. */
    @Bean
    Job stockBilling(StockSteps stock, EntityManagerFactory factory, JdbcTemplate jdbc) {
        LocalDate day = LocalDate.of(2027, 1, 31);
        Function<StockSteps.Half, Step> bill = half -> {
            JpaPagingItemReader<Account> reader = new JpaPagingItemReader<>(factory) {
                @Override
                protected void doClose() throws Exception {
                    // It saves a page only as it reads the next.
                    doReadPage();
                    super.doClose();
                }
            };
            reader.setQueryString("select e from Account e where e.fee > 0 and " + half.of("e.id") + " order by e.id");
            reader.setPageSize(5000);
            JpaItemWriter<Invoice> writer = new JpaItemWriter<>(factory);
            writer.setUsePersist(true);
            return stock.chunks("bill" + half.number(), 5000, reader, account -> account.bill(day), writer);
        };
        return stock.job(
                "stockBilling",
                stock.inHalves("bill", "select max(id) from account", bill),
                stock.once(
                        "recordRun",
                        () -> jdbc.update(
                                "insert into billing_run select issued, count(*), sum(total) from invoice group by issued")));
    }

    @Bean
    Job stockLedger(StockSteps stock) {
        JdbcBatchItemWriter<Head> heads = stock.batch("insert into statement values (?, ?)", (head, insert) -> {
            insert.setLong(1, head.account());
            insert.setBigDecimal(2, head.closing());
        });
        JdbcBatchItemWriter<Line> lines =
                stock.batch("insert into statement_line values (?, ?, ?, ?)", (line, insert) -> {
                    insert.setLong(1, line.account());
                    insert.setLong(2, line.entryId());
                    insert.setBigDecimal(3, line.amount());
                    insert.setBigDecimal(4, line.balance());
                });
        ItemWriter<Statement> both = chunk -> {
            heads.write(
                    new Chunk<>(chunk.getItems().stream().map(Statement::head).toList()));
            lines.write(new Chunk<>(chunk.getItems().stream()
                    .flatMap(each -> each.lines().stream())
                    .toList()));
        };
        return stock.job("stockLedger", stock.inHalves("ledger", "select max(account) from entry", half -> {
            String sql = "select * from entry where " + half.of("account") + " order by account, booked, id";
            return stock.chunks(
                    "ledger" + half.number(),
                    StockSteps.CHUNK / 5,
                    new ByAccount(stock.cursor(sql, ENTRIES)),
                    Ledger::statementOf,
                    both);
        }));
    }

    @Bean
    Job stockFix(StockSteps stock, JdbcTemplate jdbc) {
        Function<StockSteps.Half, Step> addPoints =
                half -> new StepBuilder("points" + half.number(), stock.repository())
                        .tasklet(
                                (contribution, context) -> {
                                    ExecutionContext saved =
                                            contribution.getStepExecution().getExecutionContext();
                                    long after = saved.getLong("after", half.after());
                                    long through = Math.min(half.through(), after + 5 * StockSteps.CHUNK);
                                    jdbc.update(
                                            "update customer set points = points + 100 where id > ? and id <= ?",
                                            after,
                                            through);
                                    saved.putLong("after", through);
                                    return RepeatStatus.continueIf(through < half.through());
                                },
                                stock.transactions())
                        .build();
        Function<StockSteps.Half, Step> tidyEmails = half -> stock.chunks(
                "emails" + half.number(),
                StockSteps.CHUNK,
                stock.cursor(
                        "select id, email, version from customer where email <> lower(email) and " + half.of("id")
                                + " order by id",
                        (row, number) -> new Address(row.getLong(1), row.getString(2), row.getInt(3))),
                Fix::tidied,
                stock.<Address>batch(
                        "update customer set email = ?, version = version + 1 where id = ? and version = ?",
                        (address, update) -> {
                            update.setString(1, address.email());
                            update.setLong(2, address.id());
                            update.setInt(3, address.version());
                        }));
        String last = "select max(id) from customer";
        return stock.job(
                "stockFix", stock.inHalves("points", last, addPoints), stock.inHalves("emails", last, tidyEmails));
    }

    private static final class ByAccount implements ItemStreamReader<List<Entry>> {

        private final SingleItemPeekableItemReader<Entry> entries;

        ByAccount(ItemStreamReader<Entry> rows) {
            this.entries = new SingleItemPeekableItemReader<>(rows);
        }

        @Override
        public List<Entry> read() throws Exception {
            List<Entry> group = new ArrayList<>();
            while (entries.peek() != null
                    && (group.isEmpty()
                            || entries.peek().account() == group.get(0).account())) {
                group.add(entries.read());
            }
            return group.isEmpty() ? null : group;
        }

        @Override
        public void open(ExecutionContext context) {
            entries.open(context);
        }

        @Override
        public void update(ExecutionContext context) {
            entries.update(context);
        }

        @Override
        public void close() {
            entries.close();
        }
    }
}
