package io.clusterboost.steps.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.clusterboost.test.TestDatabase;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.springframework.core.io.ByteArrayResource;

class PostgresEveryTypeIT extends EveryTypeContract {

    @Override
    TestDatabase start() {
        TestDatabase database = TestDatabase.postgres();
        database.execute(TypeCase.textOf("postgres-own-types.sql"));
        return database;
    }

    @Override
    String enteringZone() {
        return "set time zone '" + ZONE + "'";
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.listedIn("postgres.txt");
    }

    @Override
    List<String> typesLeftOut() {
        String columns = cases().stream()
                .map(type -> "null::" + typeOf(type))
                .map("pg_typeof(%s)"::formatted)
                .collect(Collectors.joining(", "));
        return jdbc.queryForList("""
                select typname from pg_type t where typnamespace = 'pg_catalog'::regnamespace
                  and typtype not in ('c', 'p') and not exists (select from pg_type where typarray = t.oid)
                  and oid not in (%s)""".formatted(columns), String.class);
    }

    @Override
    String image(TypeCase type) {
        return "row(val)::text collate \"C\"";
    }

    @Override
    boolean offers(Way way) {
        return true;
    }

    @TestFactory
    Stream<DynamicTest> soDoesOneInADomainOrAnArray() {
        return cases().stream()
                .filter(type -> !type.values().isEmpty() && type.definition().equals(typeOf(type)))
                .map(type -> dynamicTest(type.definition(), () -> {
                    jdbc.execute("drop domain if exists own cascade; create domain own as " + type.definition());
                    String all = type.values().stream().collect(Collectors.joining(")::own, (", "array[(", ")::own]"));
                    TypeCase domain = new TypeCase("own", type.values(), "");
                    TypeCase array = new TypeCase(
                            type.definition().endsWith("]") ? "own[]" : type.definition() + "[]", List.of(all), "");

                    assertThat(faultsAsColumn(domain, Way.COPY, Way.EXPORT_THEN_UPSERT))
                            .as("domain of " + type.definition())
                            .isEmpty();
                    assertThat(faultsAsColumn(array, Way.COPY))
                            .as("array of " + type.definition())
                            .isEmpty();
                }));
    }

    @Test
    void theEndOfTheDayReachesAMapAsText() {
        assertThat(Way.all(read.query("select time '24:00' as at"))).containsExactly(Map.of("at", "24:00:00"));
    }

    @Test
    void theEndOfTheDayIsNoLocalTime() {
        assertThatThrownBy(() -> Way.all(read.query("select time '24:00' as at", LocalTime.class)))
                .hasMessageContaining("column at: '24:00:00'");
    }

    @Test
    void anArrayOfTimesReachesAListAsItWas() {
        record Times(List<LocalDateTime> all) {}
        var source = read.query("select array[timestamp '2024-03-31 02:30', null] as all", Times.class);

        assertThat(Way.all(source).get(0).all()).containsExactly(LocalDateTime.parse("2024-03-31T02:30"), null);
    }

    @Test
    void aFileMaySpellADateBcAsTheServerDoes() {
        var file = new ByteArrayResource("day\n0044-03-15 BC\n".getBytes(UTF_8));

        assertThat(Way.all(read.csv(file, LocalDate.class))).containsExactly(LocalDate.of(-43, 3, 15));
    }

    private static String typeOf(TypeCase type) {
        return type.definition().replaceFirst(" (collate|default) .*", "");
    }
}
