package io.clusterboost.jdbc;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** A module cannot work as the application is set up. At start-up, Boot shows it without a stack trace. */
public final class SetupException extends IllegalStateException {

    private static final long serialVersionUID = 1L;

    private final String problem;
    private final String remedy;

    public SetupException(String problem, String remedy) {
        this(problem, remedy, null);
    }

    public SetupException(String problem, String remedy, @Nullable Throwable cause) {
        super(problem + " " + remedy, cause);
        this.problem = problem;
        this.remedy = remedy;
    }

    /** For a refused query on Spring Batch's own tables. */
    public static SetupException ofBatchTables(DataAccessException refusal) {
        return new SetupException(
                "Spring Batch's tables are missing, or may not be read: " + SqlErrors.firstLineOf(refusal),
                "Set spring.batch.jdbc.initialize-schema=always, or have your migrations run the schema-*.sql in"
                        + " spring-batch-core and grant this user the tables.",
                refusal);
    }

    public String problem() {
        return problem;
    }

    public String remedy() {
        return remedy;
    }
}
