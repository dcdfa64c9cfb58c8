package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;

/** A database as the SQL standard describes it. Users' rows are neither read nor written on that guess. */
public class PlainSql implements Dialect {

    private final String name;

    protected PlainSql(String name) {
        this.name = name;
    }

    @Override
    public boolean isSpokenBy(DatabaseMetaData server) throws SQLException {
        return name.equalsIgnoreCase(server.getDatabaseProductName());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String scriptName() {
        return name.toLowerCase(Locale.ROOT).replace(" ", "");
    }

    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String slice(long skip, long rows) {
        return " offset " + skip + " rows fetch next " + rows + " rows only";
    }

    @Override
    public String nowMillis() {
        return "cast(extract(epoch from current_timestamp) * 1000 as bigint)";
    }

    @Override
    public OwnColumnTypes ownTables() {
        return new OwnColumnTypes("bigint", "varchar(200)", "clob", "blob");
    }

    @Override
    public Sessions sessions() {
        return new Sessions();
    }

    @Override
    public Surroundings surroundings() {
        return new Surroundings();
    }

    @Override
    public ErrorCodes errorCodes() {
        return ErrorCodes.NONE;
    }

    @Override
    public Catalog catalog(Connection connection) {
        throw unknown();
    }

    @Override
    public ColumnTypes types() {
        throw unknown();
    }

    @Override
    public Reads reads() {
        throw unknown();
    }

    @Override
    public Writes writes() {
        throw unknown();
    }

    @Override
    public Replacing replacing() {
        throw new IllegalStateException(
                "replace() does not support " + name + ". Use PostgreSQL, MariaDB, MySQL or H2.");
    }

    @Override
    public Activity activity() {
        throw new IllegalStateException(
                "The open transactions of " + name + " cannot be seen. Use PostgreSQL, MariaDB, MySQL or H2.");
    }

    @Override
    public Constraints constraints() {
        return new Constraints();
    }

    @Override
    public Sequences sequences() {
        return new Sequences();
    }

    @Override
    public String toString() {
        return name;
    }

    private IllegalStateException unknown() {
        return new IllegalStateException("Readers, writers and steps do not support the database '" + name
                + "'. Use PostgreSQL, MariaDB, MySQL, H2, Oracle or SQL Server.");
    }
}
