package io.clusterboost.admin.internal.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.admin.AdminException;
import io.clusterboost.scheduler.internal.timetable.WallTimes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.scheduling.support.CronExpression;
import tools.jackson.databind.json.JsonMapper;

class WallTimesTest {

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    /** From Thursday, 1 January 2026, at midnight. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            | 2026-01-02T00:00 2026-01-03T00:00
            second=30/10;minute=*;hour=* | 2026-01-01T00:00:30 2026-01-01T00:00:40 2026-01-01T00:00:50 2026-01-01T00:01:30
            minute=*/25;hour=1, 2 | 2026-01-01T01:00 2026-01-01T01:25 2026-01-01T01:50 2026-01-01T02:00
            hour=22-1 | 2026-01-01T01:00 2026-01-01T22:00 2026-01-01T23:00 2026-01-02T00:00
            dayOfWeek=fri-MON | 2026-01-02T00:00 2026-01-03T00:00 2026-01-04T00:00 2026-01-05T00:00 2026-01-09T00:00
            dayOfWeek=0 | 2026-01-04T00:00 2026-01-11T00:00
            dayOfWeek=7 | 2026-01-04T00:00 2026-01-11T00:00
            dayOfMonth=Last | 2026-01-31T00:00 2026-02-28T00:00
            dayOfMonth=-2--1 | 2026-01-29T00:00 2026-01-30T00:00 2026-02-26T00:00
            dayOfMonth=30-2 | 2026-01-02T00:00 2026-01-30T00:00 2026-01-31T00:00 2026-02-01T00:00 2026-02-02T00:00 2026-03-01T00:00
            dayOfMonth=30-Last | 2026-01-30T00:00 2026-01-31T00:00 2026-03-30T00:00
            dayOfMonth=2nd Tue, Last Fri | 2026-01-13T00:00 2026-01-30T00:00 2026-02-10T00:00
            dayOfMonth=5th Mon;month=Feb | 2044-02-29T00:00 2072-02-29T00:00
            dayOfMonth=6;dayOfWeek=Mon | 2026-01-05T00:00 2026-01-06T00:00 2026-01-12T00:00
            dayOfMonth=1;month=Dec-Jan;year=2099 | 2099-01-01T00:00 2099-12-01T00:00 never
            dayOfMonth=30;month=2 | never
            cron=30 2 * * * | 2026-01-01T02:30 2026-01-02T02:30
            cron=15 30 2 * * * | 2026-01-01T02:30:15
            cron=@monthly | 2026-02-01T00:00
            cron=0 0 6 * MON | 2026-01-05T00:00 2026-01-06T00:00 2026-01-12T00:00
            cron=0 0 0 13 * FRI | 2026-02-13T00:00 2026-03-13T00:00
            cron=0 0 30 2 * | never
            """)
    void followsEachFormOfExpression(String fields, String expected) {
        WallTimes times = parse(fields);
        Optional<LocalDateTime> time = Optional.of(LocalDateTime.parse("2026-01-01T00:00"));
        for (String each : expected.split(" ", -1)) {
            time = time.flatMap(times::after);
            assertThat(time.map(LocalDateTime::toString).orElse("never")).isEqualTo(each);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hour=2;minute=30  | 2026-03-28T12:00:00Z | 2026-03-29T01:00:00Z 2026-03-30T00:30:00Z
            cron=30 2 * * *   | 2026-03-28T12:00:00Z | 2026-03-29T01:00:00Z 2026-03-30T00:30:00Z
            hour=2;minute=30  | 2026-10-24T12:00:00Z | 2026-10-25T00:30:00Z 2026-10-26T01:30:00Z
            cron=0 30 2 * * * | 2026-10-25T01:10:00Z | 2026-10-26T01:30:00Z
            hour=*;minute=30  | 2026-10-25T00:00:00Z | 2026-10-25T00:30:00Z 2026-10-25T01:30:00Z 2026-10-25T02:30:00Z
            cron=@hourly      | 2026-10-24T23:30:00Z | 2026-10-25T00:00:00Z 2026-10-25T01:00:00Z 2026-10-25T02:00:00Z
            cron=0 * * * *    | 2026-03-28T23:30:00Z | 2026-03-29T00:00:00Z 2026-03-29T01:00:00Z 2026-03-29T02:00:00Z
            """)
    void daylightSavingNeitherLosesNorDoublesADailyTime(String fields, Instant from, String expected) {
        WallTimes times = parse(fields);
        Instant instant = from;
        for (String each : expected.split(" ", -1)) {
            instant = times.after(instant, BERLIN).orElseThrow();
            assertThat(instant).isEqualTo(each);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "second=60",
                "minute=*/0",
                "minute=1,*/5",
                "hour=",
                "hour=1,,2",
                "hour=-1",
                "dayOfMonth=0",
                "dayOfMonth=-8",
                "dayOfMonth=*/2",
                "dayOfMonth=6th Mon",
                "month=0",
                "month=January",
                "dayOfWeek=8",
                "year=26",
                "year=2030-2029",
                "cron=",
                "cron=* * *",
                "cron=61 * * * *"
            })
    void refusesABadFieldByName(String field) {
        assertThatThrownBy(() -> parse(field))
                .isInstanceOf(AdminException.class)
                .hasMessageContaining(field.substring(0, field.indexOf('=')));
    }

    @Test
    void agreesWithSpringsCronWhereBothCanSayTheSame() {
        Random random = new Random(7);
        for (int round = 0; round < 300; round++) {
            String[] fields = {
                field(random, 0, 59),
                field(random, 0, 59),
                field(random, 0, 23),
                field(random, 1, 28),
                field(random, 1, 12)
            };
            LocalDateTime from = LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(random.nextInt(100_000_000));
            WallTimes ours = parse("second=%s;minute=%s;hour=%s;dayOfMonth=%s;month=%s".formatted((Object[]) fields));
            String cron = String.join(" ", fields) + " *";

            assertThat(ours.after(from))
                    .as("%s after %s", cron, from)
                    .contains(CronExpression.parse(cron).next(from));
        }
    }

    private static String field(Random random, int lowest, int highest) {
        int from = random.nextInt(lowest, highest + 1);
        int to = random.nextInt(from, highest + 1);
        return List.of("*", "" + from, from + "," + to, from + "-" + to).get(random.nextInt(4));
    }

    private static WallTimes parse(String fields) {
        if (fields != null && fields.startsWith("cron=")) {
            return new Cron(fields.substring("cron=".length()));
        }
        List<String> members = new ArrayList<>();
        for (String field : fields == null ? new String[0] : fields.split(";", -1)) {
            members.add('"' + field.replace("=", "\":\"") + '"');
        }
        return new CalendarFields(
                new JsonMapper().readValue("{" + String.join(",", members) + "}", ScheduleExpression.class));
    }
}
