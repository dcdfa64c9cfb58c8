package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Names the remedy for a database error that ends the application, also one from Spring Batch's own statements. */
final class RemedyFailureAnalyzer extends AbstractFailureAnalyzer<SQLException> {

    @Override
    protected @Nullable FailureAnalysis analyze(Throwable rootFailure, SQLException cause) {
        return SqlErrors.remedy(cause)
                .map(remedy -> new FailureAnalysis(SqlErrors.firstLineOf(cause), remedy, cause))
                .orElse(null);
    }
}
