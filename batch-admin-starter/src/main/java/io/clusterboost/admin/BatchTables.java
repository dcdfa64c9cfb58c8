package io.clusterboost.admin;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.dao.jdbc.JdbcJobInstanceDao;
import org.springframework.batch.core.repository.support.SimpleJobRepository;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

/** Spring Batch's tables, wherever the job repository keeps them. In a statement, {@code #} stands for their prefix. */
final class BatchTables {

    /** Of a parameter's value and of an exit message. */
    static final int TEXT_LENGTH = 2500;

    private final Sql sql;
    private final String prefix;

    private BatchTables(Sql sql, String prefix) {
        this.sql = sql;
        this.prefix = prefix;
    }

    /** The repository has no getter for either, and properties do not tell of one that was configured in code. */
    static BatchTables of(JobRepository repository) {
        if (AopProxyUtils.getSingletonTarget(repository) instanceof SimpleJobRepository simple
                && PrivateField.INSTANCE_DAO.in(simple) instanceof JdbcJobInstanceDao instances
                && PrivateField.JDBC_TEMPLATE.in(PrivateField.JDBC_CLIENT.in(instances))
                        instanceof NamedParameterJdbcTemplate jdbc) {
            return new BatchTables(
                    new Sql(Objects.requireNonNull(jdbc.getJdbcTemplate().getDataSource())),
                    String.valueOf(PrivateField.TABLE_PREFIX.in(instances)));
        }
        throw new SetupException(
                "batch-admin-starter needs Spring Batch's JDBC job repository, which keeps a history.",
                "Configure a data source, and use @EnableJdbcJobRepository if you use @EnableBatchProcessing.");
    }

    void requireReadable() {
        try {
            list("select JOB_NAME from #JOB_INSTANCE where 1 = 0", row -> row.getString(1));
        } catch (BadSqlGrammarException refusal) {
            throw SetupException.ofBatchTables(refusal);
        }
    }

    DataSource dataSource() {
        return sql.dataSource();
    }

    Dialect dialect() {
        return sql.dialect();
    }

    String prefixed(String statement) {
        return statement.replace("#", prefix);
    }

    <T> List<T> list(String query, Sql.Row<T> row, Object... arguments) {
        return sql.list(prefixed(query), row, arguments);
    }

    int update(String statement, Object... arguments) {
        return sql.update(prefixed(statement), arguments);
    }

    String slice(long skip, long rows) {
        return sql.dialect().slice(skip, rows);
    }

    /** Spring Batch stores local times, in the zone of the node that wrote them. */
    @SuppressWarnings("JavaUtilDate")
    static @Nullable Long millis(ResultSet row, String column) throws SQLException {
        Timestamp time = row.getTimestamp(column);
        return time == null ? null : time.getTime();
    }

    /** Oracle stores empty text as null. */
    static String text(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }
}
