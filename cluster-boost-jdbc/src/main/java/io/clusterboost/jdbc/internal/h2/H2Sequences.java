package io.clusterboost.jdbc.internal.h2;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.Optional;
import org.springframework.dao.DataAccessException;

/** In its own mode, H2 leaves an identity behind the values that are given for it. */
final class H2Sequences extends Sequences {

    private record Identity(long next, long step, long limit) {}

    @Override
    public Optional<String> movePast(Sql sql, Table table, TableColumn column) {
        Identity identity = identity(sql, table, column).orElse(null);
        if (identity == null) {
            return Optional.empty();
        }
        String name = table.dialect().quote(column.name());
        String query = "select %s from %s where %1$s between ? and ? order by 1 desc limit 1";
        Optional<String> restart = sql.first(
                        query.formatted(name, table.quotedName()),
                        row -> row.getLong(1) + identity.step() - (row.getLong(1) - identity.next()) % identity.step(),
                        identity.next(),
                        identity.limit() - identity.step())
                .map(next -> "alter table " + table.quotedName() + " alter column " + name + " restart with " + next);
        try {
            restart.ifPresent(sql::update);
            return Optional.empty();
        } catch (DataAccessException refused) {
            return restart;
        }
    }

    @Override
    public boolean ascends(Sql sql, Table table, TableColumn column) {
        return identity(sql, table, column).isPresent();
    }

    private static Optional<Identity> identity(Sql sql, Table table, TableColumn column) {
        String query = """
                select identity_base, identity_increment, identity_maximum from information_schema.columns
                where table_schema = ? and table_name = ? and column_name = ?
                and identity_increment > 0 and identity_cycle = 'NO' and identity_base is not null""";
        return sql.first(
                query,
                row -> new Identity(row.getLong(1), row.getLong(2), row.getLong(3)),
                table.schema(),
                table.name(),
                column.name());
    }
}
