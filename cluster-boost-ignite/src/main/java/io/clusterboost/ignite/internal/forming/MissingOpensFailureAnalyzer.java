package io.clusterboost.ignite.internal.forming;

import io.clusterboost.jdbc.SetupException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/**
 * Ignite's jar registers a JDBC driver. Without the opens that driver fails to load and takes {@code DriverManager}
 * with it, even in an application that has turned the cluster off.
 */
final class MissingOpensFailureAnalyzer extends AbstractFailureAnalyzer<NoClassDefFoundError> {

    @Override
    protected @Nullable FailureAnalysis analyze(Throwable rootFailure, NoClassDefFoundError cause) {
        try {
            if (String.valueOf(cause.getMessage()).contains("org.apache.ignite")) {
                RequiredOpens.check();
            }
            return null;
        } catch (SetupException missing) {
            return new FailureAnalysis(missing.problem(), missing.remedy(), cause);
        }
    }
}
