package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A table or query as the database describes it, and the statements that read it.
 *
 * @param from what follows {@code from}
 * @param verbatim the user's query, where it runs as written because there is nothing to add to it
 * @param charsets those of the text columns by name, where the database has one for each column
 * @param snapshot what its queries run under; null where each sees the rows as they stand
 */
public record Selection(
        DataSource dataSource,
        String name,
        Clause from,
        Clause filter,
        @Nullable Clause verbatim,
        List<ResultColumn> columns,
        Map<String, String> charsets,
        Key key,
        @Nullable Snapshot snapshot) {

    private static final Pattern ORDER_WITHOUT_LIMIT =
            Pattern.compile("(?is)\\border\\s+by\\b(?!.*\\b(limit\\s+[\\d?]|fetch\\s+(first|next))[^)]*$)");

    private static final Pattern LOCKING_OR_END =
            Pattern.compile("(?i)\\s(for\\s+(update|share)|lock\\s+in)\\b[\\w\\s]*\\z|\\z");

    /** With all the key that there could be. {@code Selections} gives the one that a run pages by. */
    public static Selection of(JdbcOptions options) {
        Clause filter = options.conditions.stream()
                .map(condition -> Clause.named(condition, options.parameters).between("(", ")"))
                .reduce(Clause.NONE, Clause::and);
        return (options.query ? ofQuery(options, filter) : ofTable(options, filter)).withCharsets();
    }

    private static Selection ofTable(JdbcOptions options, Clause filter) {
        Table table = Table.named(options.dataSource, options.from, BadDataException::new);
        List<ResultColumn> columns =
                table.columns().stream().map(ResultColumn::of).toList();
        List<ResultColumn> declared = table.key().stream().map(ResultColumn::of).toList();
        Key key = KeyChoice.choose(table.dialect(), options, columns, declared, table.unprovenNotNull());
        Clause from = Clause.of(table.quotedName());
        return new Selection(options.dataSource, options.describe(), from, filter, null, columns, Map.of(), key, null);
    }

    private static Selection ofQuery(JdbcOptions options, Clause filter) {
        Dialect dialect = Dialect.of(options.dataSource);
        Clause query = Clause.named(options.from.replaceFirst(";\\s*$", ""), options.parameters);
        Clause from = query.between("(", ") q");
        boolean asWritten = options.key.isEmpty() && options.conditions.isEmpty();
        List<ResultColumn> columns = OpenQuery.columnsOf(
                options.dataSource, dialect, asWritten ? query : from.between("select * from ", " where 1 = 0"));
        Key key = KeyChoice.choose(dialect, options, columns, List.of(), Set.of());
        return new Selection(
                options.dataSource,
                options.describe(),
                from,
                filter,
                asWritten ? query : null,
                columns,
                Map.of(),
                key,
                null);
    }

    private Selection withCharsets() {
        Map<String, String> found = Charsets.of(this);
        return new Selection(dataSource, name, from, filter, verbatim, columns, found, key, snapshot);
    }

    public Dialect dialect() {
        return key.dialect();
    }

    public Selection keyedBy(Key other) {
        return new Selection(dataSource, name, from, filter, verbatim, columns, charsets, other, snapshot);
    }

    public Selection at(@Nullable Snapshot other) {
        return new Selection(dataSource, name, from, filter, verbatim, columns, charsets, key, other);
    }

    Selection withColumns(List<ResultColumn> others) {
        return new Selection(dataSource, name, from, filter, verbatim, others, charsets, key, snapshot);
    }

    /** Whether all its queries take turns in one session. */
    public boolean hasOneSession() {
        return snapshot != null && !snapshot.isShared();
    }

    /** A query that names all the tables, and gives no row. */
    public Snapshots.Query noRows() {
        Clause query = select("1", Clause.of("1 = 0"));
        return new Snapshots.Query(query.text(), query.values());
    }

    Selection unfiltered() {
        return new Selection(dataSource, name, from, Clause.NONE, verbatim, columns, charsets, key, snapshot);
    }

    /** Values are {@code sentBack} if they go to a database again, as a key's do and a map's may. */
    public Optional<LostText> lostAsText(ResultColumn column, boolean sentBack) {
        return dialect()
                .types()
                .lostAsText(
                        dialect().quote(column.name()),
                        column.typeName(),
                        charsets.getOrDefault(column.name(), ""),
                        sentBack);
    }

    /** The rows that pass the filter and this condition, in no order. */
    public Clause select(String list, Clause condition) {
        Clause where = filter.and(condition);
        return Clause.of("select " + list + " from ")
                .then(from)
                .then(where.text().isEmpty() ? where : where.between(" where ", ""));
    }

    /** The rows that pass the filter, each once for every key that it matches, with the key's number last. */
    public Clause joined(String list, KeyJoins.Keys keys, String condition) {
        return new Clause(
                        "select " + list + ", " + KeyJoins.NUMBER + " from " + keys.table(),
                        new ArrayList<>(keys.values()))
                .then(from.between(" join ", " on " + condition))
                .then(filter.text().isEmpty() ? filter : filter.between(" where ", ""));
    }

    /** The column as keys are matched with it. */
    public KeyJoins.Match match(ResultColumn column) {
        String quoted = dialect().quote(column.name());
        String collation = dialect()
                .reads()
                .keyJoins()
                .collationOf(quoted)
                .filter(aggregate -> charsets.containsKey(column.name()))
                .flatMap(aggregate -> OpenQuery.first(
                        this, unfiltered().select(aggregate, Clause.of("1 = 0")), row -> row.getString(1)))
                .orElse("");
        Class<?> type = column.type() == Integer.class ? Long.class : column.type();
        return new KeyJoins.Match(quoted, type, column.jdbcType(), column.typeName(), collation);
    }

    /** A whole range in key order. */
    public Clause all(String list, Range range) {
        if (verbatim != null) {
            return verbatim;
        }
        return key.exists() ? select(list, key.within(range)).then(key.orderBy()) : select(list, Clause.NONE);
    }

    /** The user's query with these expressions after its columns. */
    public Clause aroundVerbatim(List<String> expressions) {
        Clause query = Objects.requireNonNull(verbatim);
        // A subquery keeps its order only under a limit, which makes the server store its rows first.
        String text = ORDER_WITHOUT_LIMIT.matcher(query.text()).find()
                ? LOCKING_OR_END.matcher(query.text()).replaceFirst(dialect().slice(0, Long.MAX_VALUE) + "$0")
                : query.text();
        return new Clause(text, query.values())
                .between("select q.*, " + String.join(", ", expressions) + " from (", ") q");
    }

    /** Some rows of a range in key order. The numbers are parameters, so that the statement is prepared once. */
    public Clause slice(String list, Range range, long skip, long rows) {
        Clause ordered = all(list, range);
        Reads.Page page = dialect().reads().page(ordered.text(), key.orderBy(), skip, rows);
        return new Clause(page.sql(), ordered.values())
                .then(Clause.of("", page.values().toArray()));
    }
}
