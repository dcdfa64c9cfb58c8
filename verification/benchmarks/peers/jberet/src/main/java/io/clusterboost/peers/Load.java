package io.clusterboost.peers;

import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jberet.job.model.Job;
import org.jberet.job.model.JobBuilder;
import org.jberet.job.model.StepBuilder;
import org.jberet.operations.JobOperatorImpl;
import org.jberet.runtime.JobExecutionImpl;
import org.jberet.spi.JobOperatorContext;

/** The load in JBeret: a partitioned chunk step, with its job repository in memory. */
public final class Load implements Function<Map<String, String>, Callable<?>> {

    private final JobOperatorImpl operator =
            (JobOperatorImpl) JobOperatorContext.getJobOperatorContext().getJobOperator();

    @Override
    public Callable<?> apply(Map<String, String> options) {
        String[] conditions = options.get("conditions").replace('_', ' ').split(",");
        String[] files = options.get("files").split(",");
        Properties[] partitions = new Properties[files.length];
        for (int number = 0; number < files.length; number++) {
            partitions[number] = new Properties();
            partitions[number].put("part", options.get("from").equals("CSV") ? files[number] : conditions[number]);
        }
        Job job = new JobBuilder("load")
                .step(new StepBuilder("copy")
                        .reader(Parts.Reader.class.getName(), new String[] {"part", "#{partitionPlan['part']}"})
                        .processor(Parts.Processor.class.getName())
                        .writer(Parts.Writer.class.getName())
                        .itemCount(Integer.parseInt(options.get("chunk")))
                        .partitionPlan(partitions.length, List.of(partitions))
                        .build())
                .build();
        Parts.options = options;
        return () -> {
            JobExecutionImpl execution = (JobExecutionImpl)
                    BatchRuntime.getJobOperator().getJobExecution(operator.start(job, new Properties()));
            execution.awaitTermination(1, TimeUnit.HOURS);
            if (execution.getBatchStatus() != BatchStatus.COMPLETED) {
                throw new IllegalStateException("The job ended " + execution.getBatchStatus());
            }
            return true;
        };
    }
}
