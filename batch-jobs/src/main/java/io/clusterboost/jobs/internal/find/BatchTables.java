package io.clusterboost.jobs.internal.find;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.dao.jdbc.JdbcJobInstanceDao;
import org.springframework.batch.core.repository.support.SimpleJobRepository;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

/** Spring Batch's tables, wherever the job repository keeps them. In a statement, {@code #} stands for their prefix. */
public record BatchTables(JobRepository repository, Sql sql, String prefix) {

    /** Of a parameter's value and of an exit message. */
    public static final int TEXT_LENGTH = 2500;

    public static BatchTables of(JobRepository repository) {
        BatchTables tables = behind(repository)
                .orElseThrow(
                        () -> new SetupException(
                                "Launching and listing jobs needs Spring Batch's JDBC job repository, which keeps a history.",
                                "Configure a data source, and use @EnableJdbcJobRepository if you use @EnableBatchProcessing."));
        requireReadable(repository);
        return tables;
    }

    /** The repository has no getter for either, and properties do not tell of one that was configured in code. */
    static Optional<BatchTables> behind(JobRepository repository) {
        if (AopProxyUtils.getSingletonTarget(repository) instanceof SimpleJobRepository simple
                && PrivateField.INSTANCE_DAO.in(simple) instanceof JdbcJobInstanceDao instances
                && PrivateField.JDBC_TEMPLATE.in(PrivateField.JDBC_CLIENT.in(instances))
                        instanceof NamedParameterJdbcTemplate jdbc) {
            return Optional.of(new BatchTables(
                    repository,
                    new Sql(Objects.requireNonNull(jdbc.getJdbcTemplate().getDataSource())),
                    String.valueOf(PrivateField.TABLE_PREFIX.in(instances))));
        }
        return Optional.empty();
    }

    /** For start-up, so that the lack of the tables does not first show when a job falls due. */
    public static void requireReadable(JobRepository repository) {
        try {
            repository.getLastJobInstance("any");
        } catch (BadSqlGrammarException refusal) {
            throw new SetupException(
                    "Spring Batch's tables are missing, or may not be read: " + SqlErrors.firstLineOf(refusal),
                    "Set spring.batch.jdbc.initialize-schema=always, or have your migrations run the schema-*.sql in"
                            + " spring-batch-core and grant this user the tables.",
                    refusal);
        }
    }

    public JobExecution load(long executionId) {
        return Optional.ofNullable(repository.getJobExecution(executionId))
                .orElseThrow(() -> JobHistory.noSuchExecution(executionId));
    }

    public DataSource dataSource() {
        return sql.dataSource();
    }

    public Dialect dialect() {
        return sql.dialect();
    }

    public String prefixed(String statement) {
        return statement.replace("#", prefix);
    }

    public <T> List<T> list(String query, Sql.Row<T> row, Object... arguments) {
        return sql.list(prefixed(query), row, arguments);
    }

    public int update(String statement, Object... arguments) {
        return sql.update(prefixed(statement), arguments);
    }

    public String slice(long skip, long rows) {
        return sql.dialect().slice(skip, rows);
    }

    /** Spring Batch stores local times, in the zone of the node that wrote them. */
    @SuppressWarnings("JavaUtilDate")
    public static @Nullable Long millis(ResultSet row, String column) throws SQLException {
        Timestamp time = row.getTimestamp(column);
        return time == null ? null : time.getTime();
    }

    public static @Nullable Long optionalLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    /** Oracle stores empty text as null. */
    public static String text(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }
}
