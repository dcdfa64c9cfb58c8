package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.EmptyResultDataAccessException;

/** Loads one step execution with its context, in a number of queries that does not depend on its job. */
record StepFinder(JobRepository repository) {

    StepExecution find(long id) {
        StepExecution step;
        try {
            step = repository.getStepExecution(id);
        } catch (EmptyResultDataAccessException unknown) {
            // The JDBC repository throws where its contract says null.
            step = null;
        }
        if (step == null) {
            throw AdminException.notFound("There is no step execution " + id);
        }
        return step;
    }
}
