package io.clusterboost.examples.load;

import static java.util.Objects.requireNonNull;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.TableReplacement;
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

/** The jobs. Every node has them all, and the job's parameters tell it what to read and where to write. */
@Configuration(proxyBeanMethods = false)
class LoadJobs {

    static final Map<String, UnaryOperator<TableWriter<Map<String, Object>>>> MODES =
            Map.of("insert", table -> table, "upsert", TableWriter::upsert, "ignore", TableWriter::insertOrIgnore);

    @Bean
    Step loadFile(ParallelSteps steps, Readers read, Writers write) {
        return into(write, "table", fromCsv(steps, read));
    }

    @Bean
    Step loadJsonLines(ParallelSteps steps, Readers read, Writers write) {
        return into(write, "table", fromJsonLines(steps, read));
    }

    @Bean
    Step copyTable(ParallelSteps steps, SourceDatabase source, Writers write) {
        return into(write, "to", fromTable(steps, source));
    }

    @Bean
    Step exportTable(ParallelSteps steps, SourceDatabase source, Writers write) {
        return steps.named("exportTable")
                .read(source::table)
                .exportTo(job -> Command.isJsonLines(file(job))
                        ? write.jsonLines(file(job))
                        : FileSettings.apply(job, write.csv(file(job))))
                .build();
    }

    @Bean
    Job export(JobRepository repository, Step exportTable) {
        return job(Command.Verb.EXPORT, exportTable, repository);
    }

    @Bean
    Job csv(JobRepository repository, Step loadFile) {
        return job(Command.Verb.CSV, loadFile, repository);
    }

    @Bean
    Job jsonl(JobRepository repository, Step loadJsonLines) {
        return job(Command.Verb.JSONL, loadJsonLines, repository);
    }

    @Bean
    Job copy(JobRepository repository, Step copyTable) {
        return job(Command.Verb.COPY, copyTable, repository);
    }

    private static Job job(Command.Verb verb, Step step, JobRepository repository) {
        return new JobBuilder(verb.word(), repository)
                .validator(new DeclaredParameters(verb, false))
                .start(step)
                .build();
    }

    @Bean
    Job csvReplace(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return new JobBuilder("csvReplace", repository)
                .validator(new DeclaredParameters(Command.Verb.CSV, true))
                .start(replacing(write, "table", fromCsv(steps, read)))
                .build();
    }

    @Bean
    Job jsonlReplace(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return new JobBuilder("jsonlReplace", repository)
                .validator(new DeclaredParameters(Command.Verb.JSONL, true))
                .start(replacing(write, "table", fromJsonLines(steps, read)))
                .build();
    }

    @Bean
    Job copyReplace(JobRepository repository, ParallelSteps steps, SourceDatabase source, Writers write) {
        return new JobBuilder("copyReplace", repository)
                .validator(new DeclaredParameters(Command.Verb.COPY, true))
                .start(replacing(write, "to", fromTable(steps, source)))
                .build();
    }

    private static ParallelSteps.Reading<Map<String, Object>, Map<String, Object>> fromCsv(
            ParallelSteps steps, Readers read) {
        return steps.named("loadFile").read(job -> FileSettings.ofCsv(settings(job), read.csv(file(job))));
    }

    private static ParallelSteps.Reading<Map<String, Object>, Map<String, Object>> fromJsonLines(
            ParallelSteps steps, Readers read) {
        return steps.named("loadJsonLines")
                .read(job -> FileSettings.ofAnyFile(settings(job), read.jsonLines(file(job))));
    }

    private static ParallelSteps.Reading<Map<String, Object>, Map<String, Object>> fromTable(
            ParallelSteps steps, SourceDatabase source) {
        return steps.named("copyTable").read(job -> {
            JdbcSource<Map<String, Object>> rows = withSettings(job, source.table(job));
            return job.find("since", String.class)
                    .map(rows::changedSinceLastRun)
                    .orElse(rows);
        });
    }

    private static Step replacing(
            Writers write,
            String tableParameter,
            ParallelSteps.Reading<Map<String, Object>, Map<String, Object>> rows) {
        return rows.exportTo(job -> {
                    TableReplacement<Map<String, Object>> table =
                            write.table(job.getString(tableParameter)).replace();
                    return isSet(job, "shrink") ? table.allowShrinking() : table;
                })
                .rejectLimit(LoadJobs::rejectLimit)
                .build();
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
        String usual = job.find("since", String.class).isPresent() ? "upsert" : "insert";
        return requireNonNull(MODES.get(job.find("mode", String.class).orElse(usual)))
                .apply(table);
    }
}
