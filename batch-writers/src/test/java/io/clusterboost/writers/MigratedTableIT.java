package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.core.JdbcTemplate;

class MigratedTableIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    @Test
    void writersThatNoStepOpensFollowAChangedColumn() {
        database.execute("create table notes (id int primary key, note int)");
        TableWriter<Map<String, Object>> insert = new Writers(database.dataSource()).table("notes");
        UpdateWriter<Map<String, Object>> update = insert.update("note");
        insert.write(note(1, "1"));
        update.write(note(1, "2"));

        database.execute("alter table notes alter column note varchar(20)");

        await().ignoreException(BadItemException.class).untilAsserted(() -> insert.write(note(2, "inserted")));
        await().ignoreException(BadItemException.class).untilAsserted(() -> update.write(note(1, "updated")));
        assertThat(new JdbcTemplate(database.dataSource())
                        .queryForList("select note from notes order by id", String.class))
                .containsExactly("updated", "inserted");
    }

    private static Chunk<Map<String, Object>> note(int id, String note) {
        return Chunk.of(Map.of("id", id, "note", note));
    }
}
