package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;

@Tag("servers")
class MariaDbWriterTest extends MySqlFamilyWriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.mariadb();
    }

    @Test
    void storesAUuid() {
        jdbc.execute("create table uuids (id uuid)");

        write.table("uuids").write(Chunk.of(Map.of("id", new UUID(1, 2))));

        assertThat(jdbc.queryForObject("select concat(id) from uuids", String.class))
                .isEqualTo("00000000-0000-0001-0000-000000000002");
    }
}
