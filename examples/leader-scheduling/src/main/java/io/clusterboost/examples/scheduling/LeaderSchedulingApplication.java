package io.clusterboost.examples.scheduling;

import org.quartz.CronScheduleBuilder;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Three schedules that fire every second, on one of however many copies are running. */
@SpringBootApplication
@EnableScheduling
public class LeaderSchedulingApplication {

    public static void main(String[] arguments) {
        // The embedded database would otherwise listen on every address.
        System.setProperty("h2.bindAddress", "127.0.0.1");
        SpringApplication.run(LeaderSchedulingApplication.class, arguments);
    }

    @Bean
    JobDetail quartzJob() {
        return JobBuilder.newJob(QuartzJob.class)
                .withIdentity("quartz")
                .storeDurably()
                .build();
    }

    @Bean
    Trigger everySecond(JobDetail quartzJob) {
        return TriggerBuilder.newTrigger()
                .forJob(quartzJob)
                .withSchedule(CronScheduleBuilder.cronSchedule("* * * * * ?"))
                .build();
    }
}
