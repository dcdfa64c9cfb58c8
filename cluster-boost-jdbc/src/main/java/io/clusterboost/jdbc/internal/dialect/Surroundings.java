package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.util.StringUtils;

/** What a statement's result depends on besides its text: the clock, the session's settings, and a table's storage. */
public class Surroundings {

    protected Surroundings() {}

    public Clocks clocks() {
        return ClockFunctions.STANDARD;
    }

    /** The database's time. */
    public Instant now(Sql sql) {
        String query = "select " + sql.dialect().nowMillis() + noTable();
        return sql.first(query, row -> Instant.ofEpochMilli(row.getLong(1))).orElseThrow();
    }

    protected String noTable() {
        return "";
    }

    /** A query for the session's time zone; empty if sessions have none of their own. */
    public Optional<String> zoneQuery() {
        return Optional.empty();
    }

    /** The statement that sets the session's time zone, which the caller has made sure is a plain name. */
    public String settingZone(String zone) {
        return "set time zone '" + zone + "'";
    }

    /** The statement that sets it until the transaction ends; empty if the database has none. */
    public Optional<String> settingZoneInTransaction(String zone) {
        return Optional.empty();
    }

    /**
     * The variables of this session that have a value and that may decide which rows it sees, by name.
     *
     * @param statement the user's SQL, which may read some of them
     */
    public Map<String, String> variables(Sql sql, Connection connection, String statement) throws SQLException {
        return Map.of();
    }

    /** The query behind a view. Both names are as SQL spells them, and an empty schema is the session's. */
    public Optional<String> viewText(Sql sql, String schema, String view) {
        return Optional.empty();
    }

    protected static String unquoted(String name) {
        return name.replaceAll("[\"`]", "");
    }

    /**
     * By partition, a text that changes when it is truncated or a crash wipes it, and may change at other times too.
     * Empty if the database shows none.
     */
    public Map<String, String> storageOf(Sql sql, Table table) {
        return Map.of();
    }

    /** An expression for a hash of these values, as text; empty where {@link #storageOf} serves, or none is known. */
    public Optional<String> digestOf(List<String> values) {
        return Optional.empty();
    }

    /** The number of rows; empty if it is {@code most} or more. */
    public Optional<Long> countBelow(Sql sql, Table table, long most) {
        return holdsAtLeast(sql, table, most)
                ? Optional.empty()
                : sql.first("select count(*) from " + table.quotedName(), row -> row.getLong(1));
    }

    /** Reads no further than it must. */
    public boolean holdsAtLeast(Sql sql, Table table, long rows) {
        String query = "select 1 from " + table.quotedName() + anyOrder()
                + table.dialect().slice(rows - 1, 1);
        return rows <= 0 || sql.first(query, row -> true).isPresent();
    }

    /** What must stand before a slice where the order does not matter. */
    public String anyOrder() {
        return "";
    }

    /** Asks for the value of each variable that one of the texts names. */
    protected static Map<String, String> valuesOf(Pattern mention, List<String> texts, Value value)
            throws SQLException {
        Map<String, String> values = new TreeMap<>();
        for (String name : texts.stream()
                .flatMap(text -> mention.matcher(text).results())
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet())) {
            value.of(name).stream().filter(StringUtils::hasLength).forEach(found -> values.put(name, found));
        }
        return values;
    }

    /** The second column of a query by its first. */
    protected static Map<String, String> pairs(Sql sql, String query, Object... arguments) {
        return sql.list(query, row -> Map.entry(row.getString(1), row.getString(2)), arguments).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public static String text(ResultSet row) throws SQLException {
        return Objects.requireNonNullElse(row.getString(1), "");
    }

    @FunctionalInterface
    public interface Value {
        List<String> of(String name) throws SQLException;
    }
}
