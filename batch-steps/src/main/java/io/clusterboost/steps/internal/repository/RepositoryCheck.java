package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.SetupException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.BadSqlGrammarException;

/** Looks for Spring Batch's tables at start-up, so that their lack does not first show when a job falls due. */
public record RepositoryCheck(JobRepository repository) implements SmartInitializingSingleton {

    @Override
    public void afterSingletonsInstantiated() {
        try {
            repository.getLastJobInstance("any");
        } catch (BadSqlGrammarException missing) {
            throw SetupException.ofBatchTables(missing);
        }
    }
}
