package io.clusterboost.batch.internal.work;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.steps.internal.stock.PrivateJobExecution;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;

/**
 * Other nodes' job executions that this node runs stock partitions of. Those partitions share one job scope, which ends
 * with the last of them, and write to the job repository under the manager's token. Thread-safe.
 */
final class JobLoans {

    private record Loan(JobExecution job, Claim claim, int users) {}

    private final Ownership ownership;
    private final Map<String, Loan> byToken = new HashMap<>();

    JobLoans(Ownership ownership) {
        this.ownership = ownership;
    }

    <T> T with(JobExecution stored, Claim managers, Function<JobExecution, T> work) {
        JobExecution job = borrow(stored, managers);
        try {
            return work.apply(job);
        } finally {
            giveBack(managers.token());
        }
    }

    private synchronized JobExecution borrow(JobExecution stored, Claim managers) {
        Loan loan = byToken.getOrDefault(managers.token(), new Loan(new PrivateJobExecution(stored), managers, 0));
        byToken.put(managers.token(), new Loan(loan.job(), loan.claim(), loan.users() + 1));
        ownership.cover(loan.job(), loan.claim());
        JobSynchronizationManager.register(loan.job());
        return loan.job();
    }

    private synchronized void giveBack(String token) {
        Loan loan = Objects.requireNonNull(byToken.remove(token));
        if (loan.users() > 1) {
            byToken.put(token, new Loan(loan.job(), loan.claim(), loan.users() - 1));
            JobSynchronizationManager.close();
        } else {
            ownership.forget(loan.claim());
            JobSynchronizationManager.release();
        }
    }
}
