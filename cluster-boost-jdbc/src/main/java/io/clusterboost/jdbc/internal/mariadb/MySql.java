package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MySQL, where it departs from MariaDB. */
public final class MySql extends MariaDb {

    public MySql() {
        super("MySQL");
    }

    @Override
    public Surroundings surroundings() {
        return new MariaDbSurroundings("innodb_tables");
    }

    /** MySQL has no sequences, so Spring keeps each in a table of one row. */
    @Override
    public Sequences sequences() {
        return new MariaDbSequences("update %s set id = id where 1 = 0");
    }

    @Override
    public ColumnTypes types() {
        return new MySqlTypes();
    }

    @Override
    public Reads reads() {
        return new MySqlReads();
    }

    @Override
    public Writes writes() {
        return new MySqlWrites(null);
    }

    private static final class MySqlTypes extends MariaDbTypes {

        /** A long number may be parsed into another, but its text is whole, so that is for the writer to refuse. */
        private static final String MORE_THAN_ITS_TEXT = """
                %1$s <> cast(%2$s as json) and (cast(%1$s as binary) = cast(cast(%2$s as json) as binary) \
                or %2$s not regexp '[0-9.]{16}|[0-9]e')""";

        @Override
        public Optional<LostText> lostAsText(String column, String typeName, String charset, boolean sentBack) {
            if (charset.equals("latin1")) {
                String undecoded = "hex(" + column + ") regexp '^(..)*(8[1DF]|9[0D])'";
                return Optional.of(new LostText(
                        new KeyFit.Values(undecoded, "characters that the driver cannot decode"),
                        new ExactRead(null, String.class, MariaDbTypes::text)));
            }
            return sentBack && typeName.equalsIgnoreCase("json")
                    ? Optional.of(lost(
                            column,
                            MORE_THAN_ITS_TEXT.formatted(column, unicode(column)),
                            "JSON with a date, a time or bytes, which would turn into a string"))
                    : super.lostAsText(column, typeName, charset, sentBack);
        }
    }

    private static final class MySqlReads extends MariaDbReads {

        @Override
        public KeyJoins keyJoins() {
            return new MariaDbKeyJoins(this, "row");
        }

        /** From 9.5 on, the answer is a tree unless the table is asked for. */
        @Override
        String explain() {
            return "explain format=traditional ";
        }
    }

    private static final class MySqlWrites extends MariaDbWrites {

        /** Null if the server is known to parse each number in JSON as the nearest double. */
        private final @Nullable Connection toAsk;

        MySqlWrites(@Nullable Connection toAsk) {
            this.toAsk = toAsk;
        }

        @Override
        public Writes through(Connection connection) throws SQLException {
            DatabaseMetaData server = connection.getMetaData();
            int version = 100 * server.getDatabaseMajorVersion() + server.getDatabaseMinorVersion();
            return version >= 906 ? this : new MySqlWrites(connection);
        }

        @Override
        public boolean sendsBulk(Connection connection) {
            return false;
        }

        @Override
        public Optional<String> objectionTo(Object value, TableColumn column) throws SQLException {
            boolean rounded = value instanceof String text
                    && column.typeName().equalsIgnoreCase("json")
                    && !(MySqlJsonNumbers.areKept(text)
                            && (toAsk == null || MySqlJsonNumbers.areParsedExactly(text, toAsk)));
            return rounded
                    ? Optional.of("holds a number with more digits than MySQL keeps in JSON."
                            + " Put the number in quotes, or store the document in a text column.")
                    : super.objectionTo(value, column);
        }
    }
}
