package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs the examples in docs/guide/writers.md. */
class WritersManualTest {

    record Invoice(long id, String customer, BigDecimal amount) {}

    @Test
    void examples() {
        try (TestDatabase database = TestDatabase.h2()) {
            database.execute("create table invoices (id bigint primary key, customer varchar(9), amount numeric(9))");
            Writers write = new Writers(database.dataSource());

            var insert = write.table("invoices", Invoice.class);
            var upsert = write.table("invoices", Invoice.class).upsert();
            var onlyNew = write.table("invoices", Invoice.class).insertOrIgnore("id");
            var own = write.sql("update invoices set amount = amount + :amount where id = :id", Invoice.class);

            insert.write(Chunk.of(new Invoice(1, "a", BigDecimal.ONE)));
            upsert.write(Chunk.of(new Invoice(1, "b", BigDecimal.TEN)));
            onlyNew.write(Chunk.of(new Invoice(1, "c", BigDecimal.ZERO)));
            own.write(Chunk.of(new Invoice(1, "d", BigDecimal.ONE)));
            assertThat(new JdbcTemplate(database.dataSource())
                            .queryForList("select customer || amount from invoices", String.class))
                    .containsExactly("b11");
        }
    }
}
