package io.clusterboost.ignite;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows a start-up mistake without its stack trace. */
final class ClusterStartFailureAnalyzer extends AbstractFailureAnalyzer<ClusterStartException> {

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, ClusterStartException cause) {
        return new FailureAnalysis(cause.problem, cause.action, cause);
    }
}
