package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.clusterboost.test.TestDatabase;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;

@Tag("servers")
class MariaDbWriterTest extends WriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.mariadb();
    }

    @Override
    String identity() {
        return "bigint auto_increment";
    }

    @Test
    void aNullNeverBecomesZeroOutsideStrictMode() {
        transaction.executeWithoutResult(status -> {
            jdbc.execute("set sql_mode = ''");
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(
                            () -> write.table("items", Item.class).write(Chunk.of(Item.of(1, "a"), Item.of(2, null))))
                    .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
            jdbc.execute("set sql_mode = default");
            status.setRollbackOnly();
        });
    }

    @Test
    void aChunkMayBeLargerThanAPacket() {
        jdbc.execute("create table documents (body longtext)");

        write.table("documents")
                .write(new Chunk<>(Collections.nCopies(180, Map.<String, Object>of("body", "x".repeat(100_000)))));

        assertThat(jdbc.queryForObject("select sum(length(body)) from documents", Long.class))
                .isEqualTo(18_000_000);
    }
}
