package io.clusterboost.examples.load;

import static java.util.Objects.requireNonNull;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.TableWriter;
import io.clusterboost.writers.Writers;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The four jobs. Every node has them all, and the job's parameters tell it what to read and where to write. */
@Configuration(proxyBeanMethods = false)
class LoadJobs {

    static final Map<String, UnaryOperator<TableWriter<Map<String, Object>>>> MODES =
            Map.of("insert", table -> table, "upsert", TableWriter::upsert, "ignore", TableWriter::insertOrIgnore);

    @Bean
    Step loadFile(ParallelSteps steps, Readers read, Writers write) {
        return into(
                write,
                "table",
                steps.named("loadFile").read(job -> FileSettings.ofCsv(settings(job), read.csv(file(job)))));
    }

    @Bean
    Step loadJsonLines(ParallelSteps steps, Readers read, Writers write) {
        return into(
                write,
                "table",
                steps.named("loadJsonLines")
                        .read(job -> FileSettings.ofAnyFile(settings(job), read.jsonLines(file(job)))));
    }

    @Bean
    Step copyTable(ParallelSteps steps, Readers read, Writers write) {
        return into(
                write,
                "to",
                steps.named("copyTable").read(job -> withSettings(job, read.table(job.getString("from")))));
    }

    @Bean
    Step exportTable(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("exportTable")
                .read(job -> read.table(job.getString("from")))
                .exportTo(job -> Command.isJsonLines(file(job))
                        ? write.jsonLines(file(job))
                        : FileSettings.apply(job, write.csv(file(job))))
                .build();
    }

    @Bean
    Job export(JobRepository repository, Step exportTable) {
        return new JobBuilder("export", repository).start(exportTable).build();
    }

    @Bean
    Job csv(JobRepository repository, Step loadFile) {
        return new JobBuilder("csv", repository).start(loadFile).build();
    }

    @Bean
    Job jsonl(JobRepository repository, Step loadJsonLines) {
        return new JobBuilder("jsonl", repository).start(loadJsonLines).build();
    }

    @Bean
    Job copy(JobRepository repository, Step copyTable) {
        return new JobBuilder("copy", repository).start(copyTable).build();
    }

    private static Step into(
            Writers write,
            String tableParameter,
            ParallelSteps.Reading<Map<String, Object>, Map<String, Object>> rows) {
        return rows.writeTo(job -> inMode(job, write.table(job.getString(tableParameter))))
                .rejectLimit(LoadJobs::rejectLimit)
                .sequential(job -> isSet(job, "sequential"))
                .anyOrder(job -> isSet(job, "anyOrder"))
                .build();
    }

    private static String file(JobValues job) {
        return job.find(Command.WHOLE_ADDRESS, String.class).orElseGet(() -> job.getString("file"));
    }

    private static Function<String, Optional<String>> settings(JobValues job) {
        return name -> job.find(name, String.class);
    }

    private static boolean isSet(JobValues job, String name) {
        return job.find(name, String.class).filter("true"::equals).isPresent();
    }

    private static long rejectLimit(JobValues job) {
        return job.find("rejectLimit", String.class).map(Long::valueOf).orElse(0L);
    }

    private static <T> JdbcSource<T> withSettings(JobValues job, JdbcSource<T> table) {
        JdbcSource<T> source =
                job.find("zone", String.class).map(ZoneId::of).map(table::zone).orElse(table);
        return job.find("ignore", String.class)
                .map(names -> source.ignore(names.split(",", -1)))
                .orElse(source);
    }

    private static TableWriter<Map<String, Object>> inMode(JobValues job, TableWriter<Map<String, Object>> table) {
        return requireNonNull(MODES.get(job.find("mode", String.class).orElse("insert")))
                .apply(table);
    }
}
