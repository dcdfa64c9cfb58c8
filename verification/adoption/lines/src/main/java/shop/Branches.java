package shop;

import io.clusterboost.audit.AuditService;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterResults;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.CommonRepository;
import io.clusterboost.scheduler.Fire;
import java.util.List;
import org.quartz.CronScheduleBuilder;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Uses the scheduler, the cluster and its audit, on whichever Spring Boot it is built with. */
@SpringBootApplication
@EnableScheduling
public class Branches {

    @Component
    static class Fires {

        @Autowired
        JdbcTemplate database;

        @Value("${cluster.node-name}")
        String node;

        @Scheduled(cron = "* * * * * *")
        void tick() {
            note("spring");
        }

        void note(String kind) {
            long due = Fire.current().scheduledAt().toEpochMilli();
            database.update("insert into fire values (?, ?, ?)", kind, due, node);
        }
    }

    public static class QuartzTick implements Job {

        @Autowired
        Fires fires;

        @Override
        public void execute(JobExecutionContext context) {
            fires.note("quartz");
        }
    }

    @Component
    static class Visits extends CommonRepository<String, Integer> {}

    @Component
    record Visit(Visits visits) implements ClusterTask<String, Integer> {

        @Override
        public Integer run(String key) {
            return visits.update(key, count -> count == null ? 1 : count + 1);
        }
    }

    @RestController
    record Tours(Cluster cluster, AuditService audit) {

        @GetMapping("/tour")
        String tour() {
            ClusterResults<Integer> counts = cluster.runBean(Visit.class, "door");
            List<String> audited = audit.getItems(counts.getTrackingId()).stream()
                    .map(item -> item.nodeName())
                    .sorted()
                    .toList();
            return counts.stream().sorted().toList() + " " + audited;
        }
    }

    @Bean
    JobDetail quartzTick() {
        return JobBuilder.newJob(QuartzTick.class).withIdentity("tick").storeDurably().build();
    }

    @Bean
    Trigger eachSecond(JobDetail quartzTick) {
        return TriggerBuilder.newTrigger()
                .forJob(quartzTick)
                .withSchedule(CronScheduleBuilder.cronSchedule("* * * * * ?"))
                .build();
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Branches.class, arguments);
    }
}
