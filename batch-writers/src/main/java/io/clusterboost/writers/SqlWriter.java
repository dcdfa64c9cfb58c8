package io.clusterboost.writers;

import io.clusterboost.jdbc.internal.dialect.Clocks;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.statements.ChangedTable;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.effects.RunClock;
import io.clusterboost.writers.internal.effects.SequenceMover;
import io.clusterboost.writers.internal.route.BadRowSearch;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.ColumnAtFault;
import io.clusterboost.writers.internal.route.CopyTarget;
import io.clusterboost.writers.internal.route.OwnInsertRoute;
import io.clusterboost.writers.internal.route.Route;
import io.clusterboost.writers.internal.route.StatementRoute;
import io.clusterboost.writers.internal.table.OwnStatement;
import io.clusterboost.writers.internal.table.Transactions;
import io.clusterboost.writers.internal.values.BoundGetters;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.util.function.SingletonSupplier;

/**
 * Runs one statement for each item. A plain {@code INSERT ... VALUES} is sent with many rows at once, and any other
 * statement as a JDBC batch. It is no error if a statement changes no row. Thread-safe.
 */
public final class SqlWriter<T> implements DatabaseWriter<T> {

    private static final int KEPT_RUNS = 16;

    private record Bound(Route route, BadRowSearch search) {}

    private final DataSource dataSource;
    private final OwnStatement statement;
    private final Class<?> type;
    private final SequenceMover sequences = new SequenceMover();
    private final SingletonSupplier<Dialect> dialect;

    /** By the time that stands for the statement's clock functions, since several runs may share a writer. */
    private final ConcurrentLruCache<Optional<Instant>, BoundGetters<Bound>> bindings;

    SqlWriter(DataSource dataSource, OwnStatement statement, Class<?> type) {
        this.dataSource = dataSource;
        this.statement = statement;
        this.type = type;
        this.dialect = SingletonSupplier.of(() -> Dialect.of(dataSource));
        this.bindings = new ConcurrentLruCache<>(KEPT_RUNS, this::bindingsAt);
    }

    /** A writer in which each {@code ?} stands for the property or entry that is named at its place here. */
    public SqlWriter<T> parameters(String... names) {
        return new SqlWriter<>(dataSource, statement.withNames(List.of(names)), type);
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public List<Column> columns() {
        return List.of();
    }

    @Override
    public void requireRollback() {
        Rollbacks.requireOfStatement(dataSource, statement.sql());
    }

    @Override
    public Destination destination() {
        Optional<String> table = ChangedTable.of(statement.sql());
        // With no names, a record's components fill the places in their order.
        List<String> parameters = statement.names().isEmpty() && type.isRecord()
                ? Getters.of(type).stream().map(Getter::name).toList()
                : statement.names();
        Terms terms = Terms.NONE
                .withFixed(Destination.TABLE, table.orElse(""))
                .with("the writer's statement", List.of(statement.sql().strip(), parameters));
        return new Destination(
                terms,
                table.filter(name -> statement.inserts()).flatMap(this::filled).stream()
                        .toList(),
                statement.mayDelete());
    }

    @Override
    public List<Footprint> footprints() {
        return statement.footprint(dataSource).stream().toList();
    }

    @Override
    public Optional<String> unknownEffect() {
        return statement.insertsOneRow()
                ? Optional.empty()
                : Optional.of("the step cannot tell which rows its statement changes");
    }

    @Override
    public void open(ExecutionContext context) {
        sequences.opened();
    }

    /** Moves the sequences of a plain insert's table past the values that items gave. */
    @Override
    public void close() {
        sequences.closed(this);
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        if (!chunk.isEmpty()) {
            BoundGetters<Bound> known = bindings.get(RunClock.moment());
            ChunkRows all = new ChunkRows(chunk.getItems().toArray(), 0, chunk.size());
            Transactions.within(
                    dataSource,
                    statement.sql(),
                    connection -> known.forEachRun(
                            all, (bound, rows) -> bound.search().write(bound.route(), connection, rows)));
        }
    }

    /** The statement may name what only the server can resolve, such as a synonym. */
    private Optional<Destination.Filled> filled(String table) {
        try {
            return Optional.of(new Destination.Filled(
                    Table.named(dataSource, table, BadDataException::new),
                    statement.insertsOneRow() ? Destination.Growth.ONE_EACH : Destination.Growth.UNKNOWN));
        } catch (BadDataException notFound) {
            return Optional.empty();
        }
    }

    private BoundGetters<Bound> bindingsAt(Optional<Instant> moment) {
        Clocks clocks = dialect.obtain().surroundings().clocks();
        OwnStatement stopped = moment.map(
                        at -> new OwnStatement(clocks.stoppedAt(at, statement.sql()), statement.names()))
                .orElse(statement);
        boolean lenient = dialect.obtain().writes().isLenient(new Sql(dataSource));
        return new BoundGetters<>(type, getters -> bind(stopped, getters, dialect.obtain(), lenient));
    }

    private Bound bind(OwnStatement statement, List<Getter> getters, Dialect dialect, boolean lenient) {
        List<BoundColumn> parameters = statement.parameters(getters, type.isRecord());
        ColumnAtFault blame = new ColumnAtFault(parameters.stream().distinct().toList(), List.of(), List.of());
        StatementRoute statements = new StatementRoute(dialect, statement.template(parameters, dialect));
        boolean asArrays = dialect.writes().hasBinaryCopy()
                && CopyTarget.DRIVER_PRESENT
                && statements.template().hasOnlyParameters();
        return new Bound(
                asArrays ? new OwnInsertRoute(statements) : statements, new BadRowSearch(dialect, blame, lenient));
    }
}
