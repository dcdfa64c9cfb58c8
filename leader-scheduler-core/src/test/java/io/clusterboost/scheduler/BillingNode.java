package io.clusterboost.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.Semaphore;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** A node whose schedule runs a batch job that lasts until the test says "finish". */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
class BillingNode {

    private final Semaphore finish = new Semaphore(0);

    public static void main(String[] arguments) throws IOException {
        ApplicationContext context = SpringApplication.run(BillingNode.class, arguments);
        Semaphore finish = context.getBean(BillingNode.class).finish;
        LeaderElection election = context.getBean(LeaderElection.class);
        ScheduleManager schedules = context.getBean(ScheduleManager.class);
        System.out.println("ready");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            switch (line) {
                case "finish" -> finish.release();
                case "leader?" -> System.out.println("leader? " + election.isLeader());
                default -> System.out.println(schedules.getTasks());
            }
        }
    }

    @Bean
    Job invoices(JobRepository repository) {
        return new JobBuilder("invoices", repository)
                .start(new StepBuilder("wait", repository)
                        .tasklet((contribution, chunk) -> {
                            System.out.println("began " + Fire.current().scheduledAt());
                            finish.acquire();
                            return RepeatStatus.FINISHED;
                        })
                        .build())
                .build();
    }

    @Bean
    Billing billing(JobOperator operator, Job invoices) {
        return new Billing(operator, invoices);
    }

    @EventListener
    void gained(LeadershipGainedEvent event) {
        System.out.println("gained " + event.term());
    }

    record Billing(JobOperator operator, Job invoices) {
        @Scheduled(cron = "* * * * * *")
        void bill() throws Exception {
            JobExecution execution = operator.start(
                    invoices,
                    new JobParametersBuilder()
                            .addString("due", Fire.current().scheduledAt().toString())
                            .toJobParameters());
            System.out.println("ended " + execution.getStatus() + ", term holds: "
                    + Fire.current().termHolds());
        }
    }
}
