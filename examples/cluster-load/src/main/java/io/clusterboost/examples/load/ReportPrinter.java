package io.clusterboost.examples.load;

import io.clusterboost.metrics.JobReport;
import io.clusterboost.metrics.JobReportEvent;
import org.springframework.batch.core.BatchStatus;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Prints each job's report, except for a load that failed before its first row: there the message is all to say. */
@Component
class ReportPrinter {

    @EventListener
    void print(JobReportEvent event) {
        JobReport report = event.report();
        if (report.status() != BatchStatus.FAILED || report.written() > 0) {
            System.out.println(report.toText());
        }
        // Said here, since after Ctrl-C the JVM waits for the job and for nothing that follows it.
        if (report.status() == BatchStatus.STOPPED) {
            System.out.println(
                    "The load is interrupted, not cancelled: the same command resumes it, and so may a node.");
        }
    }
}
