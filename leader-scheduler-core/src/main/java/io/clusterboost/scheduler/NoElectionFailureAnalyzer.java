package io.clusterboost.scheduler;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Prints what to set, in place of a stack trace. */
final class NoElectionFailureAnalyzer extends AbstractFailureAnalyzer<NoElectionException> {

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, NoElectionException cause) {
        return new FailureAnalysis(cause.problem(), cause.remedy(), cause);
    }
}
