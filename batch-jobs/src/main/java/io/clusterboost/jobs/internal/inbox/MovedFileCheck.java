package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.launch.Restarts;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Refuses to restart an inbox's job behind its back, since the file has then left the place that the job knows. */
record MovedFileCheck(Sql sql) implements Restarts.Check {

    @Override
    public void verify(Job job, JobExecution last, JobParameters parameters) {
        String inbox = parameters.getString(ReservedParameters.INBOX);
        if (inbox != null
                && Parcel.at(Parameters.asText(parameters).getOrDefault(Inbox.FILE, ""))
                        .flatMap(parcel -> new ArrivalTable(sql, inbox).find(parcel.id()))
                        .filter(arrival -> arrival.state().isOpen())
                        .isEmpty()) {
            throw new JobRefusedException(
                    Reason.NOT_RESTARTABLE,
                    "The file of execution %d has moved to the failed folder of inbox '%s'. Retry it there."
                            .formatted(last.getId(), inbox));
        }
    }
}
