package io.clusterboost.steps;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.RejectsContract.Payment;
import io.clusterboost.steps.RejectsContract.UnknownAccountException;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import org.apache.commons.logging.Log;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** The examples in docs/guide/rejected-rows.md, for the compiler to check. */
record RejectsManual(ParallelSteps steps, Readers read, Writers write, Rejects rejects, Log log) {

    interface Accounts {
        Payment check(Payment payment) throws UnknownAccountException;
    }

    Step payments(Path file, Accounts accounts) {
        return steps.named("payments")
                .read(read.csv(file, Payment.class))
                .process(accounts::check)
                .write(write.table("payments", Payment.class))
                .rejectLimit(100)
                .rejectOn(UnknownAccountException.class)
                .sensitive("iban")
                .build();
    }

    void report(StepExecution stepExecution, Path file) {
        rejects.list(stepExecution).forEach(reject -> log.warn(reject.place() + ": " + reject.reason()));
        rejects.export(stepExecution, file);
    }
}
