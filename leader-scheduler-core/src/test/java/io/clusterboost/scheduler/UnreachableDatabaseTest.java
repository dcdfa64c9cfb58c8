package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.scheduling.annotation.Scheduled;

class UnreachableDatabaseTest {

    private static final String REFUSAL = "Nothing listens at jdbc:shop:";

    static class Ticker {
        final AtomicInteger ticks = new AtomicInteger();

        @Scheduled(fixedRate = 50)
        void tick() {
            ticks.incrementAndGet();
        }
    }

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    private final Logger ours = (Logger) LoggerFactory.getLogger("io.clusterboost");
    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private volatile boolean reachable;

    /** Other tests log beside this one, so it goes by the refusal's text. */
    private final AppenderBase<ILoggingEvent> listener = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            if (event.getFormattedMessage().contains(REFUSAL)) {
                complaints.add(event.getFormattedMessage());
            }
        }
    };

    @BeforeEach
    void listen() {
        listener.start();
        ours.addAppender(listener);
    }

    @AfterEach
    void stopListening() {
        ours.detachAppender(listener);
    }

    @Test
    void isReportedInOneMessageFromStartToShutdown() {
        // Enough rounds for the node to have wanted to offer its task.
        node().run(node -> Patience.eventually().until(() -> refusals.get() >= 8));

        assertThat(complaints)
                .singleElement()
                .asString()
                .contains("cannot connect to its database", "no per-cluster task", "spring.datasource.url")
                .doesNotContain("hidden-word");
    }

    @Test
    void isWaitedFor() {
        node().run(node -> {
            assertThat(refusals).hasPositiveValue();
            reachable = true;
            Patience.eventually().until(() -> node.getBean(Ticker.class).ticks.get() > 0);
        });
    }

    private ApplicationContextRunner node() {
        DataSource refusing = new DelegatingDataSource(JdbcContract.connections(database)) {
            @Override
            public Connection getConnection() throws SQLException {
                if (!reachable) {
                    refusals.incrementAndGet();
                    throw new SQLException(REFUSAL + "//db?password=hidden-word", "08001");
                }
                return super.getConnection();
            }
        };
        return BootNodes.withoutStore()
                .withBean(DataSource.class, () -> refusing)
                .withBean(Ticker.class);
    }
}
