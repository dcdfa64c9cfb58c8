package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Options;
import java.nio.file.Path;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;

/** One step for each part of the input, side by side. That spares the proxies that step-scoped readers would need. */
record StockJob(JobRepository repository, PlatformTransactionManager transactions, StockParts parts, Path folder) {

    Job tunedBy(Options options) throws Exception {
        Flow[] flows = new Flow[options.number("parts", 0)];
        for (int number = 0; number < flows.length; number++) {
            Part part = new Part(number, flows.length, options.number("rows", 0));
            flows[number] = new FlowBuilder<Flow>("flow" + number)
                    .start(step("step" + number, reader(part, options), options))
                    .build();
        }
        Flow all = new FlowBuilder<Flow>("all")
                .split(new SimpleAsyncTaskExecutor())
                .add(flows)
                .build();
        return new JobBuilder("stock", repository).start(all).end().build();
    }

    private ItemReader<Payment> reader(Part part, Options options) throws Exception {
        int chunk = options.number("chunk", 0);
        return switch (options.text("reader", "")) {
            case "cursor" -> parts.cursor(part, chunk);
            case "paging" -> parts.paging(part, chunk);
            case "tokenizer" -> parts.file(part.fileIn(folder), StockParts.tokenizing());
            case "split" -> parts.file(part.fileIn(folder), StockParts.splitting());
            default -> throw new IllegalArgumentException("No such reader in " + options);
        };
    }

    @SuppressWarnings("removal") // The older step is still stock, and is a candidate for the faster one.
    private Step step(String name, ItemReader<Payment> reader, Options options) {
        int chunk = options.number("chunk", 0);
        StepBuilder step = new StepBuilder(name, repository);
        return options.text("step", "").equals("tasklet")
                ? step.<Payment, Payment>chunk(chunk, transactions)
                        .reader(reader)
                        .processor(Payment::withFee)
                        .writer(parts.writer())
                        .build()
                : step.<Payment, Payment>chunk(chunk)
                        .transactionManager(transactions)
                        .reader(reader)
                        .processor(Payment::withFee)
                        .writer(parts.writer())
                        .build();
    }
}
