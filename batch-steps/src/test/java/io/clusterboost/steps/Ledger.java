package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A table of accounts whose sum never changes, and the application that moves money between them. */
final class Ledger {

    record Account(long id, long balance) {}

    static final int ACCOUNTS = 600;
    static final long SUM = ACCOUNTS * 1000L;
    static final String COLUMNS = "id bigint not null, balance bigint not null";

    final String table = "t" + UUID.randomUUID().toString().replace("-", "");

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Random random = new Random(1);
    private long opened = ACCOUNTS;

    Ledger(TestDatabase database, String columns) {
        this.jdbc = JdbcClient.create(database.dataSource());
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(database.dataSource()));
        database.execute(
                "create table " + table + " (" + columns + ")",
                LongStream.rangeClosed(1, ACCOUNTS)
                        .mapToObj(id -> "(" + id + ", 1000)")
                        .collect(Collectors.joining(",", "insert into " + table + " (id, balance) values ", "")));
    }

    /** Moves money from an early account to a late one, and to one that it opens. */
    synchronized void transfer() {
        int half = ACCOUNTS / 2;
        transactions.executeWithoutResult(status -> {
            add(1 + random.nextInt(half), -8);
            add(1 + half + random.nextInt(half), 5);
            jdbc.sql("insert into " + table + " (id, balance) values (?, 3)")
                    .param(++opened)
                    .update();
        });
    }

    private void add(long id, long amount) {
        jdbc.sql("update " + table + " set balance = balance + ? where id = ?")
                .params(amount, id)
                .update();
    }

    List<Account> accounts() {
        return accountsIn(table);
    }

    List<Account> accountsIn(String other) {
        return jdbc.sql("select id, balance from " + other + " order by id")
                .query(Account.class)
                .list();
    }

    static long sumOf(List<Account> accounts) {
        return accounts.stream().mapToLong(Account::balance).sum();
    }
}
