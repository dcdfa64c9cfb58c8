package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;

class H2WriterTest extends WriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.h2();
    }

    @Test
    void storesItsOwnTypes() {
        jdbc.execute(
                "create table kinds (a json, b int array, c enum('x', 'y'), d uuid, e timestamp with time zone, f clob, g blob)");

        write.table("kinds")
                .write(Chunk.of(Map.<String, Object>of(
                        "a",
                        "{\"k\":1}",
                        "b",
                        List.of(1, 2),
                        "c",
                        "y",
                        "d",
                        new UUID(1, 2),
                        "e",
                        Instant.EPOCH,
                        "f",
                        "",
                        "g",
                        new byte[] {65})));

        assertThat(jdbc.queryForObject("select concat_ws('|', a, b, c, d, e, f, g) from kinds", String.class))
                .isEqualTo("{\"k\":1}|[1, 2]|y|00000000-0000-0001-0000-000000000002|1970-01-01 00:00:00+00||A");
    }
}
