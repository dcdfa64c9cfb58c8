package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.support.CronTrigger;

/** Runs the code that the manual shows. */
class ManualTest {

    record Reports(Fires fires) {
        @Scheduled(cron = "0 0 2 * * *", zone = "Europe/Berlin")
        @PerCluster(catchUp = "6h", repeatAfterCrash = true)
        void nightly() {
            Fire fire = Fire.current();
            export(fire.scheduledAt(), fire.term());
        }

        @Scheduled(fixedRate = 60_000)
        @PerNode
        void refreshCache() {
            reload();
        }

        private void export(Instant instant, long term) {
            fires.add(term > 0 && instant.isAfter(Instant.EPOCH) ? "export" : "export without a fire");
        }

        private void reload() {
            fires.add("reload");
        }
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    @Test
    void annotatedAndNamedTasksAreControlledByName() {
        Runnable cleanUp = () -> nodes.fires.add("clean-up");
        SchedulingConfigurer configurer = registrar -> {
            registrar.addTriggerTask(new NamedTask("clean-up", cleanUp), new CronTrigger("0 0 * * * *"));
        };
        nodes.node()
                .withBean("reports", Reports.class, () -> new Reports(nodes.fires))
                .withBean(SchedulingConfigurer.class, () -> configurer)
                .run(context -> {
                    ScheduleManager schedules = context.getBean(ScheduleManager.class);

                    schedules.pause(Duration.ofMinutes(30));
                    schedules.runNow("reports.nightly");
                    List<TaskStatus> tasks = schedules.getTasks();

                    assertThat(tasks)
                            .extracting(TaskStatus::name)
                            .containsExactly(
                                    "clean-up [cron 0 0 * * * *]",
                                    "reports.nightly [cron 0 0 2 * * * Europe/Berlin]",
                                    "reports.refreshCache");
                    Patience.eventually()
                            .until(() -> !nodes.fires.of("export").isEmpty()
                                    && !nodes.fires.of("reload").isEmpty());
                });
    }
}
