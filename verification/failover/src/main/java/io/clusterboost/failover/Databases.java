package io.clusterboost.failover;

import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** A job repository, a source that nodes may only read, and a target, as three databases on one server. */
final class Databases implements AutoCloseable {

    private static final String COLUMNS =
            "id bigint not null, label varchar(40) not null, amount numeric(12, 2) not null";

    private final DatabaseServer server;
    private final TestDatabase repository;
    private final TestDatabase owned;
    private final TestDatabase source;
    private final TestDatabase target;
    private final Supplier<Ledger> opening;
    private @Nullable Ledger ledger;
    private final AtomicInteger tables = new AtomicInteger();

    Databases(Product product, DatabaseServer.Builder builder, long sourceRows) {
        server = builder.start();
        repository = server.createDatabase();
        target = server.createDatabase();
        owned = server.createDatabase();
        source = owned.createUser();
        owned.execute(
                "create table source_row (" + COLUMNS + ", primary key (id))",
                "insert into source_row select seq, concat('row ', seq), seq % 100000 / 100.0 from "
                        + product.series(sourceRows),
                product.analyze("source_row"),
                "grant select on source_row to " + source.username());
        opening = () -> new Ledger(product, owned, COLUMNS, source.username());
        new ResourceDatabasePopulator(new ClassPathResource(product.batchSchema())).execute(repository.dataSource());
    }

    DatabaseServer server() {
        return server;
    }

    TestDatabase sourceAsOwner() {
        return owned;
    }

    String sourceReader() {
        return source.username();
    }

    TestDatabase target() {
        return target;
    }

    /** Its transfers run from the first call on. */
    Ledger ledger() {
        if (ledger == null) {
            ledger = opening.get();
        }
        return ledger;
    }

    JdbcClient inRepository() {
        return JdbcClient.create(repository.dataSource());
    }

    JdbcClient inTarget() {
        return JdbcClient.create(target.dataSource());
    }

    /** A new table with no key, so that nothing but the product keeps a row from being written twice. */
    String createTarget() {
        String table = "target_" + tables.incrementAndGet();
        target.execute("create table " + table + " (" + COLUMNS + ")");
        return table;
    }

    Comparison compare(String table, long rows) {
        return Comparison.of(source.dataSource(), "source_row where id <= " + rows, target.dataSource(), table);
    }

    /** What tells a node where the three are, each reached by the given route. */
    String[] arguments(UnaryOperator<TestDatabase> route) {
        return Stream.of(
                        arguments("--spring.datasource.", "url", route.apply(repository)),
                        arguments("--failover.source.", "jdbc-url", route.apply(source)),
                        arguments("--failover.target.", "jdbc-url", route.apply(target)))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private static List<String> arguments(String prefix, String url, TestDatabase database) {
        return List.of(
                prefix + url + "=" + database.url(),
                prefix + "username=" + database.username(),
                prefix + "password=" + database.password());
    }

    @Override
    public void close() {
        if (ledger != null) {
            ledger.close();
        }
        server.close();
        List.of(repository, source, target).forEach(TestDatabase::close);
    }
}
