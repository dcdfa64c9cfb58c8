package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.BadSqlGrammarException;

/** Spring takes a missing right for bad grammar. This is the type that its users catch, with the true cause. */
final class MissingRightException extends BadSqlGrammarException {

    private static final long serialVersionUID = 1L;

    private final String message;

    MissingRightException(String task, @Nullable String statement, SQLException refusal) {
        super(task, Objects.requireNonNullElse(statement, ""), refusal);
        this.message = "The database user lacks a right (%s). %s"
                .formatted(SqlErrors.firstLineOf(refusal), SqlErrors.GRANT_IT);
    }

    @Override
    public String getMessage() {
        return message;
    }
}
