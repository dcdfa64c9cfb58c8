package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresLookUpIT extends LookUpContract {

    @Override
    TestDatabase database() {
        TestDatabase database = TestDatabase.postgres();
        database.execute(
                "create extension citext",
                "create collation caseless (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
                "create type mood as enum ('glad', 'sad')");
        return database;
    }

    @Override
    List<String> textTypes() {
        return List.of("text", "char(8)", "citext", "varchar(8) collate caseless");
    }

    @Override
    String timestamp() {
        return "timestamp";
    }

    @Test
    void aKeyThatIsNoLabelOfAnEnumFindsNothing() {
        assertJoinsAsTheDatabaseDoes("text", "'sad';'SAD';'other'", "mood", "'glad';'sad'", "x.a = y.a::text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            uuid        | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11';'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12'
            bytea       | 'ab';'abc';''
            timestamptz | '2027-01-31 10:00+01';'2027-01-31 09:00Z';'infinity'
            date        | '0044-03-15 BC';'12345-01-01';'-infinity'
            interval    | '1 day';'24 hours';'1 hour'
            boolean     | true;false
            """)
    void otherTypesMatchByTheirOwnEquality(String type, String values) {
        assertJoinsAsTheDatabaseDoes(type, values, type, values);
    }
}
