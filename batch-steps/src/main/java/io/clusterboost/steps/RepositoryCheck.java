package io.clusterboost.steps;

import io.clusterboost.jdbc.SetupException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.BadSqlGrammarException;

/** Looks for Spring Batch's tables at start-up, so that their lack does not first show when a job falls due. */
record RepositoryCheck(JobRepository repository) implements SmartInitializingSingleton {

    @Override
    public void afterSingletonsInstantiated() {
        try {
            repository.getLastJobInstance("any");
        } catch (BadSqlGrammarException missing) {
            throw new SetupException(
                    "Spring Batch's tables are missing, or may not be read: "
                            + String.valueOf(missing.getMostSpecificCause().getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    "Set spring.batch.jdbc.initialize-schema=always, or have your migrations run the schema-*.sql in"
                            + " spring-batch-core and grant this user the tables.");
        }
    }
}
