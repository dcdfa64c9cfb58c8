package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import jakarta.validation.Validation;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvValuesTest extends CsvFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
        java.math.BigDecimal     > 12,500 | 1,5                     > 12.500 | 1.5
        java.math.BigDecimal     > 12,500 | 1.5                     > 12500 | 1.5
        java.math.BigDecimal     > 12.500 | 1.234.567               > 12500 | 1234567
        java.math.BigDecimal     > 1.250 | 0.125                    > 1.250 | 0.125
        java.math.BigDecimal     > 1.234,50 | -3 | ,5               > 1234.50 | -3 | 0.5
        java.math.BigDecimal     > 1 234,5 | 1\u202f234\u202f567   > 1234.5 | 1234567
        java.math.BigDecimal     > 1'234.5 | 12,34,567.00           > 1234.5 | 1234567.00
        java.math.BigDecimal     > $1,200.00 | (3.5) | 4.5- | −2 $  > 1200.00 | -3.5 | -4.5 | -2
        java.math.BigDecimal     > 1234567890123456789012.5 | 1e-3  > 1234567890123456789012.5 | 0.001
        java.lang.Double         > 0,1 | -0 | NaN | 1,5E+10         > 0.1 | -0.0 | NaN | 1.5E10
        java.lang.Long           > 12,500 | +7 | -9223372036854775808 > 12500 | 7 | -9223372036854775808
        java.lang.Integer        > 1.000 | 2.0 | 007                > 1 | 2 | 7
        java.math.BigDecimal     > １２．５                  > 12.5
        java.math.BigDecimal     > 5,- | 6,50-               > 5 | -6.50
        java.time.OffsetTime     > 10:00:00+02               > 10:00+02:00
        java.lang.Boolean        > TRUE | no | Y | 0 | t            > true | false | true | false | true
        java.time.LocalDate      > 04/03/2024 | 25/3/2024           > 2024-03-04 | 2024-03-25
        java.time.LocalDate      > 04-03-2024 | 3-25-2024           > 2024-04-03 | 2024-03-25
        java.time.LocalDate      > 04.03.2024 | 2024/3/5 | 20240306 > 2024-03-04 | 2024-03-05 | 2024-03-06
        java.time.LocalDate      > 4 March 2024 | Mar 5th, 2024 | 06-SEP-2024 > 2024-03-04 | 2024-03-05 | 2024-09-06
        java.time.LocalDate      > 03/03/2024 | 2024-03-04 00:00:00 > 2024-03-03 | 2024-03-04
        java.time.LocalDateTime  > 3/25/2024 12:05 AM | 3/4/2024 1:05:09 pm > 2024-03-25T00:05 | 2024-03-04T13:05:09
        java.time.LocalDateTime  > 2024-03-04 09:30:00.25 | 2024-03-04 > 2024-03-04T09:30:00.250 | 2024-03-04T00:00
        java.time.LocalTime      > 9:05 | 12:30 PM                  > 09:05 | 12:30
        java.time.OffsetDateTime > 2024-03-04 09:30:00+01 | 2024-03-04T09:30:00Z > 2024-03-04T09:30+01:00 | 2024-03-04T09:30Z
        java.time.Instant        > 2024-03-04 09:30-0530 | 4 Mar 2024 09:30 UTC > 2024-03-04T15:00:00Z | 2024-03-04T09:30:00Z
        """)
    void readsTheUsualSpellings(Class<?> type, String written, String meant) {
        assertThat(values(column(type, written))).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
        java.math.BigDecimal    > 7 | 12,500              > line 3, column v: the value could have a decimal point or a decimal comma, and no value in the column settles it. Set decimalMark
        java.math.BigDecimal    > 1.234                   > Set decimalMark
        java.lang.Integer       > 1,000                   > Set decimalMark
        java.time.LocalDate     > 04/03/2024              > could have the day first or the month first, and no value in the column settles it. Set dayFirst
        java.math.BigDecimal    > 1.5 | 2.5 | 3,5         > line 4, column v: '3,5' is not spelled like the rest
        java.time.LocalDate     > 25/3/2024 | 26/3/2024 | 3/27/2024 > which has the day first
        java.math.BigDecimal    > 1,2,3                   > is not a number
        java.math.BigDecimal    > 1 23                    > is not a number
        java.math.BigDecimal    > 5%                      > is not a number
        java.math.BigDecimal    > --5                     > is not a number
        java.math.BigDecimal    > .                       > is not a number
        java.math.BigDecimal    > $1.50 | €3              > in another currency
        java.math.BigDecimal    > 50¢                     > is not a number
        java.lang.Long          > 1.23457E+11             > digits left out
        java.lang.Integer       > NULL                    > set nullMarkers
        java.lang.Integer       > 1.5                     > is not a whole number
        java.lang.Integer       > 2147483648              > is not between
        java.time.LocalDate     > 4/3/24                  > set a dateFormat
        java.time.LocalDate     > 45355                   > is not a date
        java.time.LocalDate     > 2023-02-29              > the calendar has no such day
        java.time.LocalDate     > 2024-03-04 09:30        > has a time of day
        java.time.LocalDateTime > 2024-03-04 24:00:01     > is not a date
        java.time.LocalDateTime > 2024-03-04T09:30:00Z    > Set the zone
        java.time.Instant       > 2024-03-04 09:30        > Set the zone
        """)
    void neverGuesses(Class<?> type, String written, String message) {
        assertThatThrownBy(() -> values(column(type, written)))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aValueFarDownTheColumnSettlesIt() {
        String many = "04/03/2024 | ".repeat(2500);
        assertThat(values(column(LocalDate.class, many + "03/25/2024"))).startsWith("2024-04-03");

        String plain = "7 | ".repeat(2500);
        assertThat(values(column(BigDecimal.class, plain + "1.250 | " + plain + "1,5")))
                .contains("7 | 1250 | 7");
        assertThatThrownBy(() -> values(column(BigDecimal.class, plain + "1.250")))
                .hasMessageContaining("line 2502");
    }

    @Test
    void aPointBetweenCommasIsADecimalPoint() {
        record Price(int id, BigDecimal price) {}

        assertThat(Reading.all(read.csv(file("id,price\n1,1.250"), Price.class)))
                .containsExactly(new Price(1, new BigDecimal("1.250")));
    }

    @Test
    void settingsSettleWhatTheFileCannot() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        assertThat(values(column(BigDecimal.class, "12,500").decimalMark(','))).isEqualTo("12.500");
        assertThat(values(column(LocalDate.class, "04/03/2024").monthFirst())).isEqualTo("2024-04-03");
        assertThat(values(column(LocalDate.class, "4/3/24").dateFormat("v", "d/M/yy")))
                .isEqualTo("2024-03-04");
        assertThat(values(column(Instant.class, "2024-03-04 09:30").zone(berlin)))
                .isEqualTo("2024-03-04T08:30:00Z");
        assertThat(values(column(LocalDateTime.class, "2024-03-04T08:30Z").zone(berlin)))
                .isEqualTo("2024-03-04T09:30");
        assertThat(values(column(Integer.class, "NA | 1").nullMarkers("NA"))).isEqualTo("null | 1");

        assertThatThrownBy(
                        () -> values(column(Instant.class, "2024-10-27 02:30").zone(berlin)))
                .hasMessageContaining("occurs twice");
        assertThatThrownBy(() -> values(column(LocalDate.class, "31/02/2024").dateFormat("dd/MM/yyyy")))
                .hasMessageContaining("not a date");
        assertThatThrownBy(() ->
                        values(column(LocalDateTime.class, "4/3/2024 09:30").dateFormat("d/M/yyyy hh:mm")))
                .hasMessageContaining("HH");
        assertThatThrownBy(() -> values(column(LocalDate.class, "x").dateFormat("w", "d")))
                .hasMessageContaining("names the column w");
    }

    @Test
    void isoDatesPassBesideAFormatUnlessItCouldMeanThem() {
        assertThat(values(column(LocalDate.class, "2024-03-25").dateFormat("d/M/yy")))
                .isEqualTo("2024-03-25");
        assertThatThrownBy(() -> values(column(LocalDate.class, "2024-03-25").dateFormat("yyyy-dd-MM")))
                .hasMessageContaining("not a date");
    }

    @Test
    void aZoneInAFormattedTimeIsKept() {
        assertThat(values(column(Instant.class, "2024-03-04 09:30 America/New_York")
                        .dateFormat("yyyy-MM-dd HH:mm VV")
                        .zone(ZoneId.of("UTC"))))
                .isEqualTo("2024-03-04T14:30:00Z");
    }

    @Test
    void aRestartsSettingMayDecideWhatWasOpenButContradictNothing() {
        var open = column(BigDecimal.class, "7 | ".repeat(1500) + "1.250");
        Plan plan = open.plan(1);
        try (Cursor<Map<String, Object>> cursor =
                open.decimalMark(',').open(plan.settings(), plan.ranges().get(0))) {
            assertThat(cursor.next(2000, Long.MAX_VALUE).items().get(1500)).containsEntry("v", new BigDecimal("1250"));
        }

        var decided = column(BigDecimal.class, "1.5");
        String settings = decided.plan(1).settings();
        assertThat(decided.decimalMark('.').obstacle(settings)).isEmpty();
        assertThat(List.of(decided.decimalMark(','), decided.separator(','), decided.noHeader()))
                .allSatisfy(other ->
                        assertThat(other.obstacle(settings).orElseThrow()).contains("contradict"));
    }

    @Test
    void whatAUsersValidationSaysIsNotTakenToBeFreeOfValues() {
        var source = column(String.class, "secret").validate(row -> {
            throw new BadDataException("bad " + row);
        });
        Plan plan = source.plan(1);
        try (Cursor<Map<String, Object>> cursor =
                source.openKeepingBadRows(plan.settings(), plan.ranges().get(0))) {
            assertThat(cursor.next(1, 1).badRows().get(0).problem()).doesNotContain("secret");
        }
    }

    @Test
    void aMarkerInQuotesServesAFileThatQuotesEveryField() {
        record Row(String txt, Integer qty) {}
        String text = "'txt','qty'\n'','1'\n'NULL','NULL'\n'a',''\n,'2'\n".replace('\'', '"');

        assertThat(Reading.all(read.csv(file(text), Row.class).nullMarkers("\"\"", "\"NULL\"")))
                .containsExactly(new Row(null, 1), new Row(null, null), new Row("a", null), new Row(null, 2));
    }

    @Test
    void emptyIsNullUnlessItIsQuotedText() {
        record Row(int id, String txt, Integer qty) {}
        var source = read.csv(file("id,txt,qty\n1,,\n2,\"\",0\n3,NULL,7\n4, a ,\"\"\n"), Row.class);

        assertThat(Reading.all(source))
                .containsExactly(
                        new Row(1, null, null), new Row(2, "", 0), new Row(3, "NULL", 7), new Row(4, " a ", null));
        assertThat(Reading.all(source.nullMarkers("NULL"))).extracting(Row::txt).containsExactly("", "", null, " a ");
    }

    @Test
    void theQuickWayAgreesWithTheJdk() {
        Random random = new Random(1);
        List<String> numbers = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                                .toPlainString())
                .limit(3000)
                .toList();
        String written = String.join(" | ", numbers);

        assertThat(Reading.all(column(BigDecimal.class, written)))
                .extracting(row -> row.get("v"))
                .isEqualTo(numbers.stream().map(BigDecimal::new).toList());
        assertThat(Reading.all(column(Double.class, written)))
                .extracting(row -> row.get("v"))
                .isEqualTo(numbers.stream().map(Double::valueOf).toList());
    }

    @Test
    void checksNameTheColumnAndTheValue() {
        Map<Check, String> refusals = Map.of(
                Check.length(1, 2), "line 3, column v: '120' is not 1 to 2 characters long",
                Check.range(0, 99), "'120' is not between 0 and 99",
                Check.pattern("\\d"), "'120' does not match",
                Check.that(int.class, number -> number % 2 == 1, "is even"), "'120' is even",
                Check.required(), "line 4, column v: '' is empty, but required");
        refusals.forEach((check, message) -> assertThatThrownBy(
                        () -> values(column(Long.class, "7 | 120 | ").check("V", check)))
                .hasMessageContaining(message));
    }

    @Test
    void beanValidationRefusesAnItem() {
        record Line(@Positive int quantity) {}
        try (ValidatorFactory factory = Validation.byDefaultProvider()
                .configure()
                .messageInterpolator(new ParameterMessageInterpolator())
                .buildValidatorFactory()) {
            var source =
                    read.csv(file("quantity\n1\n0"), Line.class).validate(new BeanValidation(factory.getValidator()));

            assertThatThrownBy(() -> Reading.all(source)).hasMessageStartingWith("in.csv, line 3: quantity ");
        }
    }

    /** A file with semicolons, whose column v holds the values between the bars. */
    private io.clusterboost.readers.CsvSource<Map<String, Object>> column(Class<?> type, String written) {
        String rows = Arrays.stream(written.split(" \\| ", -1))
                .map(value -> "x;" + value + "\n")
                .collect(Collectors.joining());
        return read.csv(file("k;v\n" + rows)).shapedFor(List.of(new Column("v", type, true)));
    }

    private static String values(Source<Map<String, Object>> source) {
        return Reading.all(source).stream()
                .map(row -> String.valueOf(row.get("v")))
                .collect(Collectors.joining(" | "));
    }
}
