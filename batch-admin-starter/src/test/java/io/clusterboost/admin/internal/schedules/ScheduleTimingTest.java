package io.clusterboost.admin.internal.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.TaskStatus;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

class ScheduleTimingTest {

    private static final Instant CREATED = Instant.parse("2020-01-01T00:00:00Z");

    /** Times are minutes after the schedule was made. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"interval": 10}          |    |  0 |
            {"interval": 10}          |    | 30 |  0
            {"interval": 10}          | 10 | 20 |
            {"interval": 10}          | 13 | 30 | 20
            {"cron": "*/10 * * * *"}  | 10 | 20 |
            {"cron": "*/10 * * * *"}  | 10 | 40 | 20
            {"afterDelay": 10}        | 10 | 90 |
            """)
    void tellsTheFirstFireThatWasPassedOver(String config, Long last, long next, Long passedOver) {
        ScheduleConfig parsed = JsonMapper.builder()
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build()
                .readValue(config, ScheduleConfig.class);
        TaskStatus.LastFire fire =
                last == null ? null : new TaskStatus.LastFire(at(last), at(last), at(last), "a", Outcome.SUCCEEDED);

        assertThat(new ScheduleTiming(parsed, ZoneOffset.UTC, CREATED)
                        .passedOver(new TaskStatus("task", TaskStatus.Scope.STORED, false, at(next), fire))
                        .orElse(null))
                .isEqualTo(passedOver == null ? null : at(passedOver));
    }

    private static Instant at(long minutes) {
        return CREATED.plusSeconds(60 * minutes);
    }
}
