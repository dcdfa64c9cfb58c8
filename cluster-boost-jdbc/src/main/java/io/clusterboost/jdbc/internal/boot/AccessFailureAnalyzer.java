package io.clusterboost.jdbc.internal.boot;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Explains a start that failed because the database does not answer, or does not let the user in. */
final class AccessFailureAnalyzer extends AbstractFailureAnalyzer<SQLException> {

    @Override
    protected @Nullable FailureAnalysis analyze(Throwable rootFailure, SQLException cause) {
        Optional<String> noConnection = SqlErrors.whyNoConnection(cause);
        if (noConnection.isPresent()) {
            return new FailureAnalysis(
                    "The application cannot connect to its database: " + noConnection.get(),
                    SqlErrors.CHECK_THE_CONNECTION,
                    cause);
        }
        if (SqlErrors.isDenied(cause)) {
            String said = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
            return new FailureAnalysis("The database user lacks a right: " + said, SqlErrors.GRANT_IT, cause);
        }
        return null;
    }
}
