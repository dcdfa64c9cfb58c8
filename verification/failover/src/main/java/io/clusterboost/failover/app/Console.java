package io.clusterboost.failover.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.clusterboost.steps.Limits;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepRuns;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * The operator's way in. Each line of standard input, {@code ID COMMAND ARGUMENT...}, is carried out on a thread of its
 * own and answered with {@code reply ID RESULT}.
 */
@Component
public final class Console {

    private final JobOperator operator;
    private final JobRepository repository;
    private final Map<String, Job> jobs;
    private final Nodes cluster;
    private final ConfigurableApplicationContext context;

    Console(
            JobOperator operator,
            JobRepository repository,
            Map<String, Job> jobs,
            Nodes cluster,
            ConfigurableApplicationContext context) {
        this.operator = operator;
        this.repository = repository;
        this.jobs = jobs;
        this.cluster = cluster;
        this.context = context;
    }

    @EventListener(ApplicationReadyEvent.class)
    void open() {
        System.out.println("ready at " + System.currentTimeMillis() + ".");
        String only = context.getEnvironment().getProperty("failover.only");
        if (only != null) {
            answer(List.of(only.split(" ", -1)));
            context.close();
            return;
        }
        inBackground(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> inBackground(() -> answer(List.of(line.split(" ", -1))))));
    }

    private void answer(List<String> words) {
        String result;
        try {
            result = carryOut(words.get(1), words.subList(2, words.size()));
        } catch (JobExecutionException | RuntimeException refusal) {
            result = refusal.toString();
        }
        System.out.println("reply " + words.get(0) + " " + result.replace('\n', ' '));
    }

    private String carryOut(String command, List<String> arguments) throws JobExecutionException {
        return switch (command) {
            case "echo" -> String.join(" ", arguments);
            case "threads" -> printThreads();
            case "members" ->
                Stream.concat(
                                Stream.of(cluster.localName()),
                                cluster.peers().stream().map(Nodes.Peer::name))
                        .sorted()
                        .collect(joining(" "));
            case "start" ->
                outcome(operator.start(
                        Objects.requireNonNull(jobs.get(arguments.get(0))),
                        parameters(arguments.subList(1, arguments.size()))));
            case "restart" -> outcome(operator.restart(execution(arguments)));
            case "unlimit" -> liftLimits();
            case "stop" -> String.valueOf(operator.stop(execution(arguments)));
            case "abandon" -> outcome(operator.abandon(execution(arguments)));
            default -> throw new IllegalArgumentException("Unknown command " + command);
        };
    }

    /** Of every parallel step that runs, on whichever node. */
    private String liftLimits() {
        jobs.values().stream()
                .flatMap(job -> repository.findRunningJobExecutions(job.getName()).stream())
                .flatMap(execution -> execution.getStepExecutions().stream())
                .flatMap(step -> Stream.ofNullable(repository.getStepExecution(step.getId())))
                .filter(ParallelStep::hasBegun)
                .forEach(step -> context.getBean(StepRuns.class).limit(step, new Limits(null, null)));
        return "lifted";
    }

    private static String printThreads() {
        Thread.getAllStackTraces()
                .forEach((thread, frames) -> System.out.println(thread
                        + Stream.of(frames).map(frame -> "\n\tat " + frame).collect(joining())));
        return "printed";
    }

    private JobExecution execution(List<String> arguments) {
        return Objects.requireNonNull(repository.getJobExecution(Long.parseLong(arguments.get(0))));
    }

    private static JobParameters parameters(List<String> pairs) {
        JobParametersBuilder parameters = new JobParametersBuilder();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts[1].matches("\\d+")) {
                parameters.addLong(parts[0], Long.parseLong(parts[1]));
            } else {
                parameters.addString(parts[0], parts[1]);
            }
        }
        return parameters.toJobParameters();
    }

    private static String outcome(JobExecution execution) {
        return execution.getStatus()
                + execution.getAllFailureExceptions().stream()
                        .map(failure -> " " + failure)
                        .collect(joining());
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "console");
        thread.setDaemon(true);
        thread.start();
    }
}
