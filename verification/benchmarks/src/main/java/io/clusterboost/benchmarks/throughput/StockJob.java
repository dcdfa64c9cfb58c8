package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.readers.Readers;
import io.clusterboost.writers.Writers;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.file.mapping.RecordFieldSetMapper;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** One step for each part of the input, side by side. That spares the proxies that step-scoped readers would need. */
final class StockJob<T> {

    private final BeanFactory beans;
    private final Options tuning;
    private final Origins.Origin origin;
    private final Class<T> type;
    private final Rows rows;
    private final Work work;
    private final int chunk;
    private final StockParts<T> stock;
    private final OurParts ours;
    private final LongAdder digest = new LongAdder();

    StockJob(BeanFactory beans, Options tuning, Origins.Origin origin, Class<T> type, StockMapping<T> mapping) {
        DataSource dataSource = beans.getBean(DataSource.class);
        this.beans = beans;
        this.tuning = tuning;
        this.origin = origin;
        this.type = type;
        this.rows = Rows.of(tuning);
        this.work = Work.of(tuning);
        this.chunk = work.fixedSize() > 0 ? work.fixedSize() : tuning.number("chunk", 0);
        this.stock = new StockParts<>(dataSource, mapping);
        this.ours = new OurParts(new Readers(dataSource), new Writers(dataSource), rows, work);
    }

    Contender.Timed prepare() throws Exception {
        List<Part> parts = rows.cutInto(tuning.number("parts", 1));
        Flow[] flows = new Flow[parts.size()];
        for (Part part : parts) {
            flows[part.number()] = new FlowBuilder<Flow>("flow" + part.number())
                    .start(step(part))
                    .build();
        }
        Flow all = new FlowBuilder<Flow>("all")
                .split(new SimpleAsyncTaskExecutor())
                .add(flows)
                .build();
        Job job = new JobBuilder("stock", beans.getBean(JobRepository.class))
                .start(all)
                .end()
                .build();
        long wanted = work.to() == Work.To.NOWHERE
                ? rows.payments()
                        .mapToLong(payment -> payment.withFee().digest())
                        .sum()
                : 0;
        return () -> {
            Jobs.launch(beans.getBean(JobOperator.class), job).run();
            Assert.state(digest.sum() == wanted, "The reader gave other rows than the input has");
            if (work.isExport()) {
                rows.joinOutputs(parts.size());
            }
        };
    }

    @SuppressWarnings("removal") // The older step is still stock, and is a candidate for the faster one.
    private Step step(Part part) throws Exception {
        StepBuilder step = new StepBuilder("step" + part.number(), beans.getBean(JobRepository.class));
        PlatformTransactionManager transactions = beans.getBean(PlatformTransactionManager.class);
        if (tuning.text("step", "").equals("copy")) {
            return step.tasklet(new HandMadeCopy(origin, stock.dataSource(), part), transactions)
                    .build();
        }
        ItemProcessor<T, T> processor =
                !work.hasProcessor() ? item -> item : stock.mapping().processor();
        return tuning.text("step", "").equals("tasklet")
                ? step.<T, T>chunk(chunk, transactions)
                        .reader(reader(part))
                        .processor(processor)
                        .writer(writer(part))
                        .build()
                : step.<T, T>chunk(chunk)
                        .transactionManager(transactions)
                        .reader(reader(part))
                        .processor(processor)
                        .writer(writer(part))
                        .build();
    }

    private ItemReader<T> reader(Part part) throws Exception {
        boolean byName = tuning.text("mapper", "").equals("names");
        RowMapper<T> mapper =
                byName ? new DataClassRowMapper<>(type) : stock.mapping().fromRow();
        return switch (tuning.text("reader", "")) {
            case "cursor" -> stock.cursor(origin, part, chunk, mapper);
            case "paging" -> stock.paging(part, chunk, mapper);
            case "tokenizer" ->
                stock.tokenizing(
                        part,
                        byName
                                ? recordMapper()
                                : fields -> stock.mapping().fromFields().apply(fields.getValues()));
            case "split" -> stock.splitting(part);
            case "JSONL" -> stock.file(LineFiles.of(part, work.from()), LineFiles.json(type));
            case "FIXED" -> stock.file(LineFiles.of(part, work.from()), LineFiles.fixedWidth(stock.mapping()));
            case "memory" ->
                new IteratorItemReader<>(rows.payments().map(type::cast).toList());
            case "our-default" -> ours.source(type).reader();
            case "our-cursor" -> ours.table(type).cursor().reader();
            case "our-multithread" -> ours.table(type).multithread().reader();
            default -> throw new IllegalArgumentException("No such reader in " + tuning);
        };
    }

    private RecordFieldSetMapper<T> recordMapper() {
        DefaultConversionService conversions = new DefaultConversionService();
        conversions.addConverter(String.class, LocalDateTime.class, LocalDateTime::parse);
        return new RecordFieldSetMapper<>(type, conversions);
    }

    private ItemWriter<T> writer(Part part) {
        return switch (work.to()) {
            case NOWHERE -> items -> items.forEach(item -> digest.add(((Payment) item).digest()));
            case CSV, DUMP -> stock.file(part.output());
            default ->
                tuning.text("writer", "").equals("ours")
                        ? ours.writer(type)
                        : stock.table(rows, work, tuning.text("writer", "").equals("skipping"));
        };
    }
}
