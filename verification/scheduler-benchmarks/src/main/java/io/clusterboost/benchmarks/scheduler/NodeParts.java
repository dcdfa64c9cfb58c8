package io.clusterboost.benchmarks.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.scheduler.AbstractLeaderElection;
import io.clusterboost.scheduler.CuratorLeaderLatch;
import io.clusterboost.scheduler.JdbcLeaderElection;
import io.clusterboost.scheduler.LeaderElectionTaskScheduler;
import io.clusterboost.scheduler.LeadershipGainedEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** What the nodes of all measurements are made of. The elections keep every default. */
final class NodeParts {

    final HikariDataSource pool = new HikariDataSource();
    private final Map<String, AbstractLeaderElection> elections = new HashMap<>();

    /** @param arguments begin with the database's URL, user and password */
    NodeParts(String[] arguments) {
        pool.setJdbcUrl(arguments[0]);
        pool.setUsername(arguments[1]);
        pool.setPassword(arguments[2]);
    }

    static ThreadPoolTaskScheduler threads(int count) {
        ThreadPoolTaskScheduler threads = new ThreadPoolTaskScheduler();
        threads.setPoolSize(count);
        threads.initialize();
        return threads;
    }

    /** As ShedLock's documentation advises: held at most for a little under the period, and at least for half of it. */
    static void underShedLock(LockProvider locks, String name, Runnable task) {
        new DefaultLockingTaskExecutor(locks)
                .executeWithLock(
                        task, new LockConfiguration(Instant.now(), name, Duration.ofSeconds(9), Duration.ofSeconds(5)));
    }

    LockProvider shedLockInDatabase() {
        return new JdbcTemplateLockProvider(JdbcTemplateLockProvider.Configuration.builder()
                .withJdbcTemplate(new JdbcTemplate(pool))
                .usingDbTime()
                .build());
    }

    TaskScheduler oursInDatabase(int threads) {
        return ours("postgres", new JdbcLeaderElection(pool), threads);
    }

    TaskScheduler oursInZooKeeper(String port, int threads) {
        CuratorLeaderLatch election = new CuratorLeaderLatch();
        election.setConnectString("127.0.0.1:" + port);
        return ours("zookeeper", election, threads);
    }

    /** Each line of input names a store whose leadership to relinquish. */
    void serve() throws IOException {
        System.out.println("ready");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String store = input.readLine(); store != null; store = input.readLine()) {
            Objects.requireNonNull(elections.get(store)).relinquishLeadership();
        }
    }

    private TaskScheduler ours(String store, AbstractLeaderElection election, int threads) {
        GenericApplicationContext context = new GenericApplicationContext();
        context.registerBean(AbstractLeaderElection.class, () -> election);
        context.addApplicationListener(event -> {
            if (event instanceof PayloadApplicationEvent<?> sent
                    && sent.getPayload() instanceof LeadershipGainedEvent) {
                System.out.println("gained " + store + " " + System.currentTimeMillis());
            }
        });
        context.refresh();
        context.registerShutdownHook();
        elections.put(store, election);
        return new LeaderElectionTaskScheduler(election, threads(threads));
    }
}
