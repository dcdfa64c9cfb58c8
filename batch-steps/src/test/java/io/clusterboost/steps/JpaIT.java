package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.reject.HibernateLog;
import io.clusterboost.test.TestDatabase;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.support.TransactionTemplate;

class JpaIT extends StepCases {

    @Entity(name = "Account")
    static class Account {

        @Id
        int id;

        int balance;

        LocalDateTime opened;

        @Version
        int version;

        @ElementCollection
        List<Integer> charges;

        Account billed() {
            balance += charges.stream().mapToInt(Integer::intValue).sum();
            return this;
        }
    }

    record SeatId(String hall, int place) implements Serializable {}

    @Entity(name = "Seat")
    @IdClass(SeatId.class)
    static class Seat {

        @Id
        String hall;

        @Id
        int place;
    }

    static class Beans {

        @Bean
        LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
            LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
            factory.setDataSource(dataSource);
            factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
            factory.setManagedTypes(PersistenceManagedTypes.of(Account.class.getName(), Seat.class.getName()));
            return factory;
        }

        @Bean
        JpaTransactionManager transactionManager(EntityManagerFactory factory) {
            return new JpaTransactionManager(factory);
        }
    }

    private EntitySource<Account> accounts;
    private JpaItemWriter<Account> jpa;

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of(Beans.class));
    }

    @BeforeEach
    void createAccounts() {
        rig.database.execute(
                "drop table if exists account, account_charges",
                "create table account (id int primary key, balance int check (balance < 1000), version int)",
                "create table account_charges (account_id int, charges int)");
        fill("account", 100, n -> n + ", 0, 0");
        rig.database.execute("alter table account add opened timestamp default '2020-01-01'");
        fill("account_charges", 200, n -> (n + 1) / 2 + ", 5");
        accounts = rig.context.getBean(Entities.class).of(Account.class);
        jpa = new JpaItemWriter<>(rig.context.getBean(EntityManagerFactory.class));
    }

    @Test
    void aRetryReadsAfreshSoEachEntityIsChangedOnce() {
        for (EntitySource<Account> source : List.of(accounts, accounts.fetch("charges"))) {
            rig.database.execute("update account set balance = 0");
            Consumer<Integer> outage = outageAt(7, 55, 90);

            StepExecution step = completes(rig.steps
                    .named("bill")
                    .read(source.where("e.id <= :last", "last", 90))
                    .sum("opening", account -> account.balance)
                    .process(account -> {
                        outage.accept(account.billed().id);
                        return account;
                    })
                    .count("billed")
                    .sum("closing", account -> account.balance)
                    .write(jpa)
                    .partitions(3)
                    .build());

            assertThat(ParallelStep.isFenced(step)).isTrue();
            assertThat(texts("select distinct balance from account where id <= 90"))
                    .containsExactly("10");
            assertThat(number("select sum(balance) from account")).isEqualTo(900);
            assertThat(step.getJobExecution().getExecutionContext().toMap())
                    .containsEntry("billed", 90L)
                    .containsEntry("opening", BigDecimal.ZERO)
                    .containsEntry("closing", BigDecimal.valueOf(900));
        }
    }

    @Test
    void newEntitiesAmongTheUnreadOnesAreRefusedUnlessTheFilterLeavesThemOut() {
        record Opened(int id, int balance) {}
        rig.database.execute("update account set id = -2 * id");
        Function<EntitySource<Account>, ParallelStep> twinning = source -> rig.steps
                .named("twin")
                .read(source)
                .process(account -> {
                    Account twin = new Account();
                    twin.id = account.id + 51;
                    twin.balance = 1;
                    return twin;
                })
                .write(jpa)
                .chunkSize(10)
                .build();

        assertThat(failureOf(twinning.apply(accounts))).contains("read its own writes");
        assertThat(failureOf(rig.steps
                        .named("twin")
                        .read(accounts)
                        .process(account -> new Opened(account.id + 51, 1))
                        .write(write.table("account", Opened.class))
                        .chunkSize(10)
                        .build()))
                .contains("read its own writes");
        assertThat(number("select count(*) from account")).isEqualTo(100);

        completes(twinning.apply(accounts.where("e.balance = 0")));
        assertThat(number("select count(*) from account")).isEqualTo(200);
    }

    @Test
    void anUpsertOfNewEntitiesAmongTheUnreadOnesIsRefused() {
        record Opened(int id, int balance) {}
        rig.database.execute("update account set id = -2 * id");

        assertThat(failureOf(rig.steps
                        .named("twin")
                        .read(accounts)
                        .process(account -> new Opened(account.id + 51, 1))
                        .write(write.table("account", Opened.class).upsert())
                        .chunkSize(10)
                        .build()))
                .contains("read its own writes");
    }

    @Test
    void entitiesThatAreReadOutsideTheTransactionMayNotBeAddedTo() {
        record Opened(int id, int balance) {}
        rig.database.execute("update account set id = -2 * id");

        assertThat(failureOf(rig.steps
                        .named("twin")
                        .read(accounts.readOnly())
                        .process(account -> new Opened(account.id + 51, 1))
                        .write(write.table("account", Opened.class))
                        .transactionManager(new JdbcTransactionManager(rig.context.getBean(DataSource.class)))
                        .chunkSize(10)
                        .build()))
                .contains("JpaTransactionManager");
        assertThat(number("select count(*) from account")).isEqualTo(100);
    }

    @Test
    void eachChunkHasAPersistenceContextOfItsOwn() {
        EntityManager shared =
                SharedEntityManagerCreator.createSharedEntityManager(rig.context.getBean(EntityManagerFactory.class));
        List<Account> seen = new CopyOnWriteArrayList<>();
        String table = rig.newTable();

        completes(rig.steps
                .named("bill")
                .read(accounts)
                .process(account -> {
                    seen.add(account);
                    return new Row((int) seen.stream().filter(shared::contains).count());
                })
                .write(rig.into(table))
                .sequential()
                .chunkSize(10)
                .build());

        assertThat(rig.rowsOf(table)).hasSize(100).allMatch(managed -> managed >= 1 && managed <= 10);
    }

    @Test
    void anEntityThatSomeoneElseChangedIsReadAgain() {
        AtomicBoolean first = new AtomicBoolean(true);

        completes(rig.steps
                .named("bill")
                .read(accounts)
                .process(account -> {
                    if (account.id == 3 && first.getAndSet(false)) {
                        rig.database.execute("update account set balance = 500, version = 1 where id = 3");
                    }
                    return account.billed();
                })
                .write(jpa)
                .build());

        assertThat(number("select balance from account where id = 3")).isEqualTo(510);
        assertThat(number("select sum(balance) from account")).isEqualTo(1500);
    }

    @Test
    void aRejectedEntityKeepsNoneOfItsChanges() {
        rig.database.execute("update account set balance = 995 where id in (20, 21, 70)");

        StepExecution step = completes(rig.steps
                .named("bill")
                .read(accounts)
                .process(account -> {
                    if (account.billed().id == 40) {
                        throw new BadDataException("in dispute");
                    }
                    return account;
                })
                .write(jpa)
                .rejectLimit(4)
                // Rejects are listed by partition, so a split would reorder them.
                .sequential()
                .build());

        assertThat(rejectsOf(step))
                .extracting(reject -> reject.row().get("id"))
                .containsExactly("20", "21", "40", "70");
        assertThat(texts("select id from account where balance <> 10 order by id"))
                .containsExactly("20", "21", "40", "70");
        assertThat(number("select balance from account where id = 40")).isZero();
        assertThat(List.of(step.getWriteCount(), step.getFilterCount())).containsExactly(96L, 0L);
    }

    @Test
    void ourWriterStillSetsRowsAsideInAJpaTransaction() {
        String table = table("n int check (n <> 5)");

        StepExecution step = completes(rig.steps
                .named("load")
                .read(Numbers.upTo(6))
                .process(Row::new)
                .write(rig.into(table))
                .rejectLimit(1)
                .build());

        assertThat(rig.rowsOf(table)).containsExactly(1, 2, 3, 4, 6);
        assertThat(step.getWriteSkipCount()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"true,writer", "false,writer", "true,processor", "false,processor"})
    void aRejectedRowKeepsNothingThatItsProcessorWrote(boolean keyed, String refuser) {
        String table = table("n int check (n not in (5, 40))");
        String journal = rig.newTable();

        StepExecution step = completes(charging(keyed, journal, table, n -> {
                    if (refuser.equals("processor") && (n == 5 || n == 40)) {
                        throw new BadDataException("in dispute");
                    }
                })
                .rejectLimit(2)
                .build());

        assertThat(step.getSkipCount()).isEqualTo(2);
        assertThat(rig.rowsOf(journal)).hasSize(98).isEqualTo(rig.rowsOf(table));
        assertThat(texts("select id from account where balance <> 1 order by id"))
                .containsExactly("5", "40");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRetriedRowKeepsNothingOfItsFailedTry(boolean keyed) {
        String journal = rig.newTable();
        Set<Integer> tried = ConcurrentHashMap.newKeySet();

        completes(charging(keyed, journal, rig.newTable(), n -> {
                    if (n % 10 == 0 && tried.add(n)) {
                        throw new IllegalStateException("try again");
                    }
                })
                .retryPolicy(RetryPolicy.builder().delay(Duration.ZERO).build())
                .build());

        rig.assertHoldsOneTo(100, journal);
        assertThat(texts("select distinct balance from account")).containsExactly("1");
    }

    /** The processor changes an entity and runs plain SQL, and then may fail. */
    @Test
    void aRejectedRowKeepsNothingAlsoWhereTheInputCannotStartOver() {
        String journal = rig.newTable();
        List<Row> sent = new CopyOnWriteArrayList<>();

        completes(charging(false, journal, chunk -> sent.addAll(chunk.getItems()), n -> {
                    if (n == 5 || n == 40) {
                        throw new BadDataException("in dispute");
                    }
                })
                .rejectLimit(2)
                .build());

        assertThat(sent).hasSize(98).doesNotHaveDuplicates();
        assertThat(rig.rowsOf(journal)).hasSize(98);
        assertThat(texts("select id from account where balance <> 1 order by id"))
                .containsExactly("5", "40");
    }

    @Test
    void eachFlakyRowOfInputWithNoKeyHasItsOwnTries() {
        String journal = rig.newTable();
        Set<Integer> tried = ConcurrentHashMap.newKeySet();
        TransactionTemplate service = new TransactionTemplate(rig.context.getBean(JpaTransactionManager.class));

        StepExecution step = completes(charging(
                        false,
                        journal,
                        rig.newTable(),
                        n -> service.executeWithoutResult(status -> {
                            if (n % 25 == 0 && tried.add(n)) {
                                throw new IllegalStateException("flaky");
                            }
                        }))
                .retryPolicy(
                        RetryPolicy.builder().maxRetries(1).delay(Duration.ZERO).build())
                .build());

        assertThat(step.getWriteCount()).isEqualTo(100);
        assertThat(rig.rowsOf(journal)).hasSize(100);
    }

    private ParallelStepBuilder charging(boolean keyed, String journal, String table, Consumer<Integer> check) {
        return charging(keyed, journal, rig.into(table), check);
    }

    private ParallelStepBuilder charging(
            boolean keyed, String journal, ItemWriter<Row> writer, Consumer<Integer> check) {
        EntityManager shared =
                SharedEntityManagerCreator.createSharedEntityManager(rig.context.getBean(EntityManagerFactory.class));
        return rig.steps
                .named("charge")
                .read(new Numbers(100, keyed))
                .process(n -> {
                    shared.find(Account.class, n).balance++;
                    rig.jdbc().update("insert into " + journal + " values (?)", n);
                    check.accept(n);
                    return new Row(n);
                })
                .write(writer);
    }

    @Test
    void anIdOfSeveralPartsLosesNoEntity() {
        rig.database.execute("create table seat (hall varchar(5), place int, primary key (hall, place))");
        fill("seat", 60, n -> "'h&" + n % 7 + "', " + n);
        String table = rig.newTable();

        completes(rig.steps
                .named("seats")
                .read(rig.context.getBean(Entities.class).of(Seat.class))
                .process(seat -> new Row(seat.place))
                .write(rig.into(table))
                .partitions(4)
                .chunkSize(4)
                .build());

        rig.assertHoldsOneTo(60, table);
    }

    @Test
    void aTransactionManagerThatDoesNotCoverTheEntitiesIsRefused() {
        assertThat(failureOf(rig.steps
                        .named("bill")
                        .read(accounts)
                        .process(Account::billed)
                        .write(chunk -> {})
                        .transactionManager(new JdbcTransactionManager(rig.context.getBean(DataSource.class)))
                        .build()))
                .contains("does not cover its entities");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aChangeThatALaterQueryFlushesIsBlamedOnItsOwnEntityAndStaysSecret(CapturedOutput output) {
        rig.database.execute("update account set balance = 997 where id in (5, 8)");
        EntityManager shared =
                SharedEntityManagerCreator.createSharedEntityManager(rig.context.getBean(EntityManagerFactory.class));

        StepExecution step = completes(rig.steps
                .named("bill")
                .read(accounts.where("e.id <= 20"))
                .process(account -> {
                    shared.createQuery("select count(a) from Account a").getSingleResult();
                    return account.billed().id == 8 ? null : account;
                })
                .write(jpa)
                .rejectLimit(2)
                .sensitive("balance")
                .build());

        assertThat(rejectsOf(step)).extracting(reject -> reject.row().get("id")).containsExactly("5", "8");
        assertThat(output).doesNotContain(", 1007");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aSensitiveStepLeavesTheRestOfHibernatesLogOn(CapturedOutput output) {
        Logger errors = LoggerFactory.getLogger(HibernateLog.ByLevel.ERRORS);

        completes(rig.steps
                .named("bill")
                .read(accounts.where("e.id = 1"))
                .process(account -> {
                    errors.warn("within the step");
                    CompletableFuture.runAsync(() -> errors.warn("beside the step"))
                            .join();
                    return account;
                })
                .write(jpa)
                .sensitive("balance")
                .build());
        errors.warn("after the step");

        assertThat(output).contains("beside the step", "after the step").doesNotContain("within the step");
    }

    @Test
    void withoutLogbackTheLogOfErrorsIsOffOnlyDuringTheChunk() {
        Logger errors = LoggerFactory.getLogger(HibernateLog.ByLevel.ERRORS);

        assertThat(HibernateLog.ByLevel.<Boolean>mutedDuring(errors::isWarnEnabled))
                .isFalse();
        assertThat(errors.isWarnEnabled()).isTrue();
    }

    @Test
    void anExportOfEntitiesNeedsTheWordThatItMayReadThemLive(@TempDir Path folder) {
        Path file = folder.resolve("out.csv");

        assertThat(failureOf(rig.steps
                        .named("export")
                        .read(accounts)
                        .process(account -> new StepRig.Row(account.id))
                        .export(write.csv(file, StepRig.Row.class))
                        .build()))
                .contains("at one point in time", "live()");
        assertThat(file).doesNotExist();
    }

    @Test
    void anExportWithRejectsKeepsAllOtherRowsInOrder(@TempDir Path folder) {
        record Line(String text) {}
        Set<Integer> bad = Set.of(1, 2, 9, 10, 15);
        Path file = folder.resolve("out.csv");

        completes(rig.steps
                .named("export")
                .read(accounts.live().where("e.id <= 20"))
                .process(account -> new Line(bad.contains(account.id) ? "é" : "n" + account.id))
                .export(write.csv(file, Line.class)
                        .noHeader()
                        .charset(StandardCharsets.US_ASCII)
                        .trailer(all -> List.of(all.rows())))
                .rejectLimit(5)
                .build());

        assertThat(file)
                .hasContent(IntStream.rangeClosed(1, 20)
                        .filter(id -> !bad.contains(id))
                        .mapToObj(id -> "n" + id + "\n")
                        .collect(Collectors.joining("", "", "15\n")));
    }

    @Test
    void entitiesOfAnotherDatabaseMustBeReadOnly() {
        try (TestDatabase other = TestDatabase.postgres()) {
            other.execute("create table t (n int)");
            Function<EntitySource<Account>, ParallelStep> copy = source -> rig.steps
                    .named("copy")
                    .read(source)
                    .process(account -> new Row(account.charges.size()))
                    .write(write.using(other.dataSource()).table("t", Row.class))
                    .build();

            assertThat(failureOf(copy.apply(accounts))).contains("readOnly()");
            assertThat(completes(copy.apply(accounts.readOnly())).getWriteCount())
                    .isEqualTo(100);
        }
    }

    @Test
    void aConditionSeesOneTimeInEveryChunk() {
        rig.database.execute("drop table if exists seen", "create table seen (n int)");
        AtomicBoolean pastPlanning = new AtomicBoolean();
        completes(rig.steps
                .named("due")
                .read(
                        accounts.readOnly()
                                .where(
                                        "e.opened < current_timestamp and e.opened < local datetime and current_date > {d '2020-01-01'}"))
                .process(account -> {
                    if (!pastPlanning.getAndSet(true)) {
                        rig.database.execute("update account set opened = localtimestamp where id > 50");
                    }
                    return new StepRig.Row(account.id);
                })
                .write(rig.into("seen"))
                .sequential()
                .chunkSize(10)
                .build());

        rig.assertHoldsOneTo(50, "seen");
    }
}
