package io.clusterboost.admin.internal.schedules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.io.ClassPathResource;

class ScheduleStoreTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    @Test
    void opensTheStoredSampleButRefusesANewerFormat() throws IOException {
        database.execute(text("format-1/schedules.sql"));

        List<Schedule> all = new ScheduleStore(database.dataSource(), "billing").list(10);

        assertThat(all)
                .extracting(schedule -> schedule.timing().describe())
                .containsExactly("cron 0 2 * * * (Europe/Berlin)", "hour 6, minute 0, day Last (UTC)");
        assertThat(all.get(0).config().parameters()).isEqualTo(Map.of("region", "north"));
        assertThat(all.get(0).executionIds()).containsExactly(11L, 12L);
        assertThat(all.get(0).lastFire())
                .isEqualTo(new Schedule.LastFire(1_767_229_200_000L, "old", Outcome.RUNNING, 12L, null));

        database.execute("update cb_schema set format_version = 2");
        assertThatThrownBy(() -> new ScheduleStore(database.dataSource(), "billing"))
                .hasMessageContaining("format 2");
    }

    @ParameterizedTest
    @EnumSource
    void worksInACompatibilityMode(CompatibilityMode mode) {
        assertEveryStatementWorks(mode.over(database));
    }

    static void assertEveryStatementWorks(DataSource dataSource) {
        ScheduleStore store = new ScheduleStore(dataSource, "billing");
        for (int number = 1; number <= 3; number++) {
            store.add(new Schedule(
                    "s" + number,
                    "jöb",
                    ScheduleConfig.AT_ONCE,
                    ZoneId.of("UTC"),
                    number,
                    Schedule.Status.SCHEDULED,
                    List.of(),
                    null));
        }
        assertThat(new ScheduleStore(dataSource, "Billing").active()).isEmpty();

        assertThat(store.beginFire("s1", 5, "node")).isTrue();
        for (long execution = 1; execution <= 101; execution++) {
            store.recordLaunch(store.find("s1").orElseThrow(), 5, Long.MAX_VALUE - execution);
        }
        store.recordOutcome("s1", 5, Outcome.SUCCEEDED, null);
        store.recordOutcome("s1", 4, Outcome.FAILED, "from a node that woke up late");
        store.recordIfNeverFired("s1", "node", "missed");
        store.recordIfNeverFired("s2", "node", "missed");
        assertThat(store.end("s2", Schedule.Status.DONE)).isTrue();
        assertThat(store.end("s2", Schedule.Status.CANCELLED)).isFalse();
        assertThat(store.beginFire("s2", 6, "node")).isFalse();

        Schedule fired = store.find("s1").orElseThrow();
        assertThat(fired.executionIds()).hasSize(100).endsWith(Long.MAX_VALUE - 101);
        assertThat(fired.lastFire().outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(store.find("s2").orElseThrow().lastFire().error()).isEqualTo("missed");
        assertThat(store.list(2)).extracting(Schedule::id).containsExactly("s3", "s1");
        store.delete("s3");
        assertThat(store.countActive()).isOne();
    }

    private static String text(String resource) throws IOException {
        return new ClassPathResource(resource).getContentAsString(UTF_8);
    }
}
